package dev.usher.adapters.internal.yaml;

import dev.usher.UsherException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.parser.Parser;
import org.snakeyaml.engine.v2.parser.ParserImpl;
import org.snakeyaml.engine.v2.scanner.StreamReader;

/**
 * Builds {@link Node}s from the parser's events, with anchors and merge keys. The limits count an
 * alias as all that it stands for, so a small file cannot grow into a huge tree.
 */
public final class YamlReader {
  private static final int MAX_DEPTH = 32;
  private static final int MAX_VALUES = 50_000;
  private static final int MAX_CHARACTERS = 4 << 20;

  private record Anchored(Node node, int values, int characters) {}

  private final Parser parser;
  private final Map<String, Anchored> anchors = new HashMap<>();
  private int values;
  private int characters;

  private YamlReader(String text) {
    LoadSettings settings = LoadSettings.builder().setBufferSize(text.length() + 1).build();
    parser = new ParserImpl(settings, new StreamReader(settings, text));
  }

  /** Reads one document. The parser's own exceptions are left out, since they quote the file. */
  public static Node read(String text, String file) {
    Position start = new Position(file, 1, "");
    try {
      return new YamlReader(text).document(start);
    } catch (MarkedYamlEngineException e) {
      throw syntaxError(e, text, start);
    } catch (ReaderException e) {
      long line = text.codePoints().limit(e.getPosition()).filter(c -> c == '\n').count() + 1;
      throw start.atLine((int) line).error("has a control character, which YAML forbids.");
    } catch (YamlEngineException e) {
      throw start.error("is not valid YAML.");
    }
  }

  private static UsherException syntaxError(
      MarkedYamlEngineException e, String text, Position start) {
    int line = lineOf(e.getProblemMark());
    int opened = e.getContextMark().isPresent() ? lineOf(e.getContextMark()) : line;
    return start
        .atLine(line)
        .error(
            "is not valid YAML: "
                + e.getProblem().replaceFirst("(, but)? found: .*", "")
                + (opened == line ? "." : " (in what starts on line " + opened + ").")
                + hint(text.lines().limit(line).toList()));
  }

  /** The likely cause, from the lines up to the one where the parser gave up. */
  private static String hint(List<String> lines) {
    for (int i = 0; i < lines.size(); i++) {
      if (lines.get(i).matches("[^#]*[:-]\u00A0.*|\\s*\u00A0.*")) {
        return " Line " + (i + 1) + " has a no-break space. Type an ordinary one.";
      }
    }
    String line = lines.isEmpty() ? "" : lines.get(lines.size() - 1);
    if (lines.stream().anyMatch(it -> it.startsWith("```"))) {
      return " Remove the Markdown fence around the file.";
    }
    if (line.matches("\\s*\t.*")) {
      return " Indent with spaces, not tabs.";
    }
    if (line.matches(".*[{\\[].*[^\"']\\$\\{.*")) {
      return " Inside { } or [ ], put a value that holds ${...} in quotes.";
    }
    return line.contains("\\") ? " Put a value that holds a backslash in single quotes." : "";
  }

  private static int lineOf(Optional<Mark> mark) {
    return mark.map(Mark::getLine).orElse(0) + 1;
  }

  private Node document(Position start) {
    List<Node> documents = new ArrayList<>();
    while (parser.hasNext()) {
      if (parser.next().getEventId() == Event.ID.DocumentStart) {
        Node root = value(start.atLine(nextLine()), 0);
        if (!root.isNull()) {
          documents.add(root);
        }
      }
    }
    if (documents.isEmpty()) {
      throw start.error("is empty. Run \"usher init URL\" to draft an adapter.");
    }
    if (documents.size() > 1) {
      throw documents.get(1).error("starts a second document. Keep one adapter in each file.");
    }
    checkDepth(documents.get(0), 0);
    return documents.get(0);
  }

  /** Aliases can make the tree deeper than the text. */
  private static void checkDepth(Node node, int depth) {
    refuseDeeper(node.position(), depth);
    if (node.isMap()) {
      node.entries().values().forEach(child -> checkDepth(child, depth + 1));
    } else if (node.isList()) {
      node.items().forEach(child -> checkDepth(child, depth + 1));
    }
  }

  private static void refuseDeeper(Position at, int depth) {
    if (depth > MAX_DEPTH) {
      throw at.error("nests deeper than the limit of " + MAX_DEPTH + " levels.");
    }
  }

  private int nextLine() {
    return lineOf(parser.peekEvent().getStartMark());
  }

  private Node value(Position at, int depth) {
    refuseDeeper(at, depth);
    NodeEvent event = (NodeEvent) parser.next();
    if (event instanceof AliasEvent alias) {
      Anchored target = anchors.get(alias.getAlias().getValue());
      if (target == null) {
        throw at.error("refers to no earlier anchor. Put a value that starts with * in quotes.");
      }
      count(at, target.values(), target.characters());
      return target.node().movedTo(at);
    }
    int valuesBefore = values;
    int charactersBefore = characters;
    count(at, 1, 0);
    Node node =
        switch (event.getEventId()) {
          case MappingStart -> map(at, depth);
          case SequenceStart -> list(at, depth);
          default -> scalar(at, (ScalarEvent) event);
        };
    Anchored whole = new Anchored(node, values - valuesBefore, characters - charactersBefore);
    event.getAnchor().ifPresent(anchor -> anchors.put(anchor.getValue(), whole));
    return node;
  }

  private void count(Position at, int moreValues, int moreCharacters) {
    values += moreValues;
    characters += moreCharacters;
    if (values > MAX_VALUES || characters > MAX_CHARACTERS) {
      throw at.error(
          "takes the file past the limit of %d values and %d MiB, with aliases written out."
              .formatted(MAX_VALUES, MAX_CHARACTERS >> 20));
    }
  }

  private Node scalar(Position at, ScalarEvent event) {
    if (event.getTag().filter(tag -> !tag.equals("tag:yaml.org,2002:str")).isPresent()) {
      throw at.error("has a YAML tag. Put a value that starts with ! in quotes.");
    }
    count(at, 0, event.getValue().length());
    return Node.scalar(at, event.getValue(), !event.isPlain() || event.getTag().isPresent());
  }

  private Node list(Position at, int depth) {
    List<Node> items = new ArrayList<>();
    while (!parser.checkEvent(Event.ID.SequenceEnd)) {
      items.add(value(at.item(items.size() + 1, nextLine()), depth + 1));
    }
    parser.next();
    return Node.list(at, items);
  }

  private Node map(Position at, int depth) {
    Map<String, Node> entries = new LinkedHashMap<>();
    List<Node> merged = new ArrayList<>();
    while (!parser.checkEvent(Event.ID.MappingEnd)) {
      int line = nextLine();
      String key = value(at.atLine(line), depth + 1).text();
      if (key.startsWith("\u00A0")) {
        throw at.atLine(line).error("is indented with no-break spaces. Use ordinary spaces.");
      }
      Node value = value(at.key(key, line), depth + 1);
      if (key.equals("<<")) {
        merged.addAll(value.items());
        continue;
      }
      Node earlier = entries.put(key, value);
      if (earlier != null) {
        throw value.error("is already set on line " + earlier.position().line() + ". Remove one.");
      }
    }
    parser.next();
    merged.forEach(other -> other.entries().forEach(entries::putIfAbsent));
    return Node.map(at, entries);
  }
}
