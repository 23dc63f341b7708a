package dev.usher.acceptance;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.lang.conditions.ArchConditions.be;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The module and package rules of docs/architecture.md. */
class ArchitectureTest {
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .withImportOption(location -> !location.contains("dev/usher/testing/"))
          .importPackages("dev.usher");

  /** The modules above {@code core}, from the bottom up. */
  private static final List<String> MODULES =
      List.of(
          "adapters session playwright gateway desktop tools mcp langchain4j springai selenium suite junit testng cucumber springboot examples cli"
              .split(" "));

  private static String[] packages(Stream<String> modules) {
    return modules.map(module -> "dev.usher." + module + "..").toArray(String[]::new);
  }

  @Test
  void aModuleDependsOnlyOnThoseBeforeIt() {
    for (int first = 0; first < MODULES.size(); first++) {
      String[] later = packages(MODULES.stream().skip(first));
      noClasses()
          .that()
          .resideOutsideOfPackages(later)
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(later)
          .check(PRODUCT);
    }
  }

  @Test
  void conceptsFormNoCycle() {
    slices().matching("dev.usher.(*)..").should().beFreeOfCycles().check(PRODUCT);
  }

  @ParameterizedTest
  @CsvSource({
    "com.microsoft.playwright.impl.., session.internal.driver",
    "com.microsoft.playwright.., session playwright desktop tools suite junit examples cli",
    "org.eclipse.jetty.., gateway mcp",
    "org.openqa.selenium.., selenium suite",
    "java.sql.., store",
    "io.modelcontextprotocol.., mcp examples cli",
    "picocli.., cli"
  })
  void aLibraryStaysInItsPackages(String library, String allowed) {
    noClasses()
        .that()
        .resideOutsideOfPackages(packages(Stream.of(allowed.split(" "))))
        .should()
        .dependOnClassesThat()
        .resideInAPackage(library)
        .check(PRODUCT);
  }

  @Test
  void everyPackageIsNullMarked() {
    classes()
        .should(
            be(
                describe(
                    "in a @NullMarked package",
                    (JavaClass type) -> type.getPackage().isAnnotatedWith(NullMarked.class))))
        .check(PRODUCT);
  }

  @Test
  void thePublicApiNamesNoInternalOrHiddenLibraryType() {
    List<JavaMember> api =
        PRODUCT.stream()
            .filter(ArchitectureTest::isApi)
            .flatMap(type -> type.getMembers().stream())
            .filter(member -> isVisible(member.getModifiers()))
            .toList();

    assertThat(api).hasSizeGreaterThan(200);
    assertThat(api.stream().filter(ArchitectureTest::leaks).map(JavaMember::getFullName))
        .containsExactly("dev.usher.token.TokenManager.interceptor(dev.usher.token.Account)");
  }

  /** A record cannot gain a component, so only shapes that browsers fix are public records. */
  @Test
  void thePublicApiHasNoRecordThatMayNeedToGrow() {
    assertThat(PRODUCT.stream().filter(ArchitectureTest::isApi).filter(JavaClass::isRecord))
        .map(JavaClass::getSimpleName)
        .containsExactlyInAnyOrder("IndexedDatabase", "Viewport");
  }

  private static boolean isApi(JavaClass type) {
    return !isInternal(type)
        && isVisible(type.getModifiers())
        && type.getEnclosingClass().map(ArchitectureTest::isApi).orElse(true);
  }

  private static boolean isVisible(Set<JavaModifier> modifiers) {
    return (modifiers.contains(JavaModifier.PUBLIC) || modifiers.contains(JavaModifier.PROTECTED))
        && !modifiers.contains(JavaModifier.SYNTHETIC);
  }

  private static boolean isInternal(JavaClass type) {
    return type.getName().contains(".internal.");
  }

  private static boolean leaks(JavaMember member) {
    return member.getAllInvolvedRawTypes().stream()
        .anyMatch(
            type ->
                isInternal(type)
                    || type.getName().matches("(okhttp3|com\\.fasterxml|com\\.google)\\..*"));
  }
}
