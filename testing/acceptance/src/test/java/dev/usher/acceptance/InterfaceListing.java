package dev.usher.acceptance;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.usher.desktop.Desktop;
import dev.usher.gateway.Gateway;
import dev.usher.handoff.HandoffClient;
import dev.usher.session.SessionManager;
import dev.usher.share.ShareClient;
import dev.usher.tools.Tool;
import dev.usher.tools.UsherTools;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;

/** What scripts and agents rely on, one fact to a line, as {@code COMMAND OR TOOL: FACT}. */
final class InterfaceListing {
  static final String NEEDS = ": needs ";

  private final Set<String> facts = new TreeSet<>();

  static Set<String> current() throws Exception {
    InterfaceListing listing = new InterfaceListing();
    listing.addCommands();
    listing.addTools();
    return listing.facts;
  }

  private void addCommands() throws ReflectiveOperationException {
    Class<?> root = Class.forName("dev.usher.cli.RootCommand");
    Constructor<?> constructor = root.getDeclaredConstructor();
    constructor.setAccessible(true);
    Field commands = root.getDeclaredField("COMMANDS");
    commands.setAccessible(true);
    CommandLine parser = new CommandLine(constructor.newInstance());
    ((List<?>) commands.get(null)).forEach(parser::addSubcommand);
    add("usher", parser.getCommandSpec());
  }

  private void add(String name, CommandSpec command) {
    facts.add(name + ": exists");
    command.options().stream()
        .filter(option -> !option.hidden() && !option.inherited())
        .forEach(option -> List.of(option.names()).forEach(flag -> add(name, flag, option)));
    command
        .positionalParameters()
        .forEach(word -> add(name, "argument " + word.index().min(), word));
    command
        .subcommands()
        .forEach(
            (word, inner) -> {
              if (!inner.getCommandSpec().usageMessage().hidden()) {
                add(name + " " + word, inner.getCommandSpec());
              }
            });
  }

  private void add(String command, String name, ArgSpec argument) {
    String takes = command + ": takes " + name;
    if (argument.isPositional() || argument.arity().min() == 0) {
      facts.add(takes);
    }
    if (argument.isOption() && argument.arity().max() > 0) {
      facts.add(takes + " with a value");
    }
    if (argument.isMultiValue()) {
      facts.add(takes + " more than once");
    }
    if (argument.type().isEnum()) {
      for (Object word : argument.type().getEnumConstants()) {
        facts.add(takes + " as " + word.toString().toLowerCase(Locale.ROOT));
      }
    }
    if (argument.required() && argument.group() == null) {
      facts.add(command + NEEDS + name);
    }
  }

  private void addTools() throws Exception {
    try (SessionManager sessions = SessionManager.builder().warmPool(0).build();
        Gateway gateway = Gateway.builder().start();
        HandoffClient people = HandoffClient.builder(gateway).build();
        Desktop desktop = Desktop.builder("listed").build()) {
      for (Tool tool :
          UsherTools.builder(sessions)
              .handoffs(people)
              .sharing(ShareClient.builder().build())
              .desktop(desktop)
              .unsafeAllowEvaluate()
              .unsafeAllowHandoffComplete()
              .build()
              .list()) {
        add(tool.name(), new ObjectMapper().readTree(tool.inputSchema()));
      }
    }
  }

  private void add(String tool, JsonNode schema) {
    facts.add(tool + ": exists");
    schema.path("required").forEach(name -> facts.add(tool + NEEDS + name.asText()));
    schema
        .path("properties")
        .properties()
        .forEach(
            argument -> {
              String takes = tool + ": takes " + argument.getKey() + " as ";
              facts.add(takes + argument.getValue().path("type").asText());
              argument.getValue().path("enum").forEach(word -> facts.add(takes + word));
            });
  }
}
