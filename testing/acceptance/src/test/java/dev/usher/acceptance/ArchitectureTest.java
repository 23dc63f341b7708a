package dev.usher.acceptance;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.lang.conditions.ArchConditions.be;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaModifier;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The module and package rules of docs/architecture.md. */
class ArchitectureTest {
  private static final JavaClasses PRODUCT = ProductModules.classes();

  /**
   * The API classes that may use their own package's {@code internal}, which in turn uses the API.
   * A line for each package.
   */
  private static final Set<String> FACADES =
      Set.of(
          """
          Adapters CredentialSources OAuth Site
          Main RootCommand
          Desktop
          Gateway OwnerPageOptions ProxyOptions RelayOptions
          HandoffClient HandoffSummary Notifiers Overview SessionSummary
          BrowserUseCloud Browsers SessionApiAccess SessionManager SessionOptions
          LoginRequest Pairing PairingOffer ShareClient SharedLogin
          PlaywrightLogins
          SeleniumLogins
          UsherAutoConfiguration
          Keyset Store
          Account AdapterTester Login Mail Mailbox Network Step TokenInternals TokenManager UserSpec
          """
              .split("\\s+"));

  private static String[] packages(Stream<String> modules) {
    return modules.map(module -> "dev.usher." + module + "..").toArray(String[]::new);
  }

  @Test
  void everyModuleIsSeen() {
    assertThat(ProductModules.ORDER).contains("core", "integrations/junit", "cli");
    assertThat(ProductModules.MODULE_BY_CLASS)
        .allSatisfy(
            (type, module) ->
                assertThat(PRODUCT.contain(type))
                    .as("%s is seen: testing/acceptance/pom.xml must depend on %s", type, module)
                    .isTrue());
  }

  @Test
  void aModuleDependsOnlyOnThoseBeforeItInThePom() {
    assertThat(
            dependencies().filter(use -> rank(use.getTargetClass()) > rank(use.getOriginClass())))
        .isEmpty();
  }

  private static int rank(JavaClass type) {
    return ProductModules.ORDER.indexOf(ProductModules.of(type.getBaseComponentType()));
  }

  private static Stream<Dependency> dependencies() {
    return PRODUCT.stream().flatMap(type -> type.getDirectDependenciesFromSelf().stream());
  }

  /** The module path refuses a package that two jars share. */
  @Test
  void noPackageIsInTwoModules() {
    assertThat(
            PRODUCT.stream()
                .collect(
                    groupingBy(JavaClass::getPackageName, mapping(ProductModules::of, toSet()))))
        .allSatisfy((name, modules) -> assertThat(modules).as(name).hasSize(1));
  }

  @Test
  void noTwoClassesShareAName() {
    assertThat(
            ProductModules.MODULE_BY_CLASS.keySet().stream()
                .collect(groupingBy(name -> name.substring(name.lastIndexOf('.'))))
                .values()
                .stream()
                .filter(same -> same.size() > 1))
        .isEmpty();
  }

  @Test
  void onlyAFacadeUsesItsOwnInternals() {
    assertThat(
            dependencies()
                .filter(use -> entersOwnInternals(use.getOriginClass(), use.getTargetClass()))
                // Its internals never use it, so it needs no facade, and may have no cycle at all.
                .filter(use -> !use.getOriginClass().getPackageName().equals("dev.usher.tools"))
                .map(use -> outermost(use.getOriginClass()).getSimpleName())
                .distinct()
                .sorted())
        .containsExactlyInAnyOrderElementsOf(FACADES);
  }

  @Test
  void packagesFormNoCycleExceptThroughAFacade() {
    slices()
        .matching("dev.usher.(**)")
        .should()
        .beFreeOfCycles()
        .ignoreDependency(
            describe("a facade", type -> FACADES.contains(outermost(type).getSimpleName())),
            describe("its internals", ArchitectureTest::isInternal))
        .check(PRODUCT);
  }

  private static boolean entersOwnInternals(JavaClass from, JavaClass to) {
    return !isInternal(from) && to.getName().startsWith(from.getPackageName() + ".internal.");
  }

  private static JavaClass outermost(JavaClass type) {
    return type.getEnclosingClass().map(ArchitectureTest::outermost).orElse(type);
  }

  /** These are the only ways to name a method, event or member of Playwright's private protocol. */
  @Test
  void onlyProtocolAndDriverSpeakPlaywrightsProtocol() {
    String router = "dev\\.usher\\.session\\.internal\\.driver\\.router\\.";
    noClasses()
        .that()
        .resideOutsideOfPackages("..session.internal.driver..", "..session.internal.protocol..")
        .should()
        .accessTargetWhere(
            describe(
                "takes a name of the protocol",
                access ->
                    access
                        .getTarget()
                        .getFullName()
                        .matches(
                            router
                                + "(RemoteObject\\.(call|tell|type|initializer|ref|findRef)"
                                + "|ControlChannel\\.on(Always)?|Router\\.\\w+|Message\\.\\w+)\\(.*")))
        .check(PRODUCT);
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
