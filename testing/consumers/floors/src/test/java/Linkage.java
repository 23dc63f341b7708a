import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Handle;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** Finds the calls that would fail with a LinkageError on this class path, without making them. */
final class Linkage {
  private final Map<String, Set<String>> members = new HashMap<>();
  final Set<String> missing = new TreeSet<>();
  int checked;

  void check(Path classes) throws IOException {
    try (Stream<Path> files = Files.walk(classes)) {
      for (Path file : files.filter(each -> each.toString().endsWith(".class")).toList()) {
        ClassNode type = parse(Files.readAllBytes(file));
        type.methods.forEach(method -> method.instructions.forEach(step -> check(type, step)));
      }
    }
  }

  private void check(ClassNode from, AbstractInsnNode step) {
    if (step instanceof MethodInsnNode call) {
      check(from, call.owner, call.name + call.desc);
    } else if (step instanceof FieldInsnNode field) {
      check(from, field.owner, field.name + field.desc);
    } else if (step instanceof InvokeDynamicInsnNode lambda) {
      for (Object argument : lambda.bsmArgs) {
        if (argument instanceof Handle handle) {
          check(from, handle.getOwner(), handle.getName() + handle.getDesc());
        }
      }
    }
  }

  private void check(ClassNode from, String owner, String member) {
    if (!owner.matches("(\\[|javax?/|dev/usher/).*")) {
      checked++;
      if (!membersOf(owner).contains(member)) {
        missing.add(from.name + " uses " + owner + "." + member);
      }
    }
  }

  /** With those that it inherits. A class that is not there has none. */
  private Set<String> membersOf(String name) {
    Set<String> all = members.get(name);
    if (all != null) {
      return all;
    }
    Set<String> found = new HashSet<>();
    try (InputStream in = ClassLoader.getSystemResourceAsStream(name + ".class")) {
      if (in != null) {
        ClassNode type = parse(in.readAllBytes());
        type.methods.forEach(method -> found.add(method.name + method.desc));
        type.fields.forEach(field -> found.add(field.name + field.desc));
        Stream.concat(Stream.ofNullable(type.superName), type.interfaces.stream())
            .forEach(parent -> found.addAll(membersOf(parent)));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    members.put(name, found);
    return found;
  }

  private static ClassNode parse(byte[] bytes) {
    ClassNode type = new ClassNode();
    new ClassReader(bytes).accept(type, ClassReader.SKIP_DEBUG);
    return type;
  }
}
