package dev.usher.cli.internal.call;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.usher.tools.Tool;
import dev.usher.tools.ToolResult;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShellArgumentsTest {
  private final ShellArguments form =
      new ShellArguments(
          Tool.builder("note", "Saves a note.")
              .required("text", Tool.Type.TEXT, "The note.")
              .optional("count", Tool.Type.INTEGER, "How many.")
              .optional("loud", Tool.Type.FLAG, "Shout.")
              .optional("tags", Tool.Type.TEXT_LIST, "Its tags.")
              .choice("side", List.of("left", "right"), "Where.")
              .build(call -> ToolResult.text("")));

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          text=007 count=-7           | {"text":"007","count":-7}
          text=true loud=false        | {"text":"true","loud":false}
          text={"a":[1]} loud         | {"text":"{\\"a\\":[1]}","loud":true}
          text=a=b&c=Пароль           | {"text":"a=b&c=Пароль"}
          text= count=many            | {"text":"","count":"many"}
          count=1,2                   | {"count":"1,2"}
          tags=a,b tags=1             | {"tags":["a,b","1"]}
          tags=["a","b"] tags=[draft] | {"tags":["a","b","[draft]"]}
          {"text":"a=b"} count=1      | {"text":"a=b","count":1}
          """)
  void theSchemaDecidesEachValuesType(String words, String json) {
    assertThat(form.parse(List.of(words.split(" ")))).hasToString(json);
  }

  @Test
  void aStrayOrRepeatedWordIsRefusedWithoutQuotingAValue() {
    assertThatThrownBy(() -> form.parse(List.of("text=my", "hunter2")))
        .hasMessage(
            "Write each argument as name=value, in quotes if it has a space: note text=string"
                + " [count=integer] [loud=boolean] [tags=array] [side=left|right]");
    assertThatThrownBy(() -> form.parse(List.of("text=a", "text=b")))
        .hasMessage("\"text\" is given twice.");
  }
}
