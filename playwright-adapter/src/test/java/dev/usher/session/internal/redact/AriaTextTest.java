package dev.usher.session.internal.redact;

import static org.assertj.core.api.Assertions.assertThat;

import dev.usher.secret.Secret;
import dev.usher.session.internal.redact.AriaText.Field;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class AriaTextTest {
  @Test
  void valueIsMaskedWhereverTheSnapshotPutsIt() {
    List<Field> asked = new ArrayList<>();

    String masked =
        AriaText.mask(
            """
            - row "Code 123" [ref=e1]:
              - 'textbox "It''s: [ref=e9]" [active] [ref=e2]': "123"
              - textbox "Empty" [ref=e3]
              - text: stays
            - textbox "Hint" [ref=f1e4]:
              - /placeholder: stays
              - text: a "b"
            - searchbox [ref=e5]: stays
            """,
            field -> asked.add(field) && !field.ref().equals("e5"));

    assertThat(masked)
        .isEqualTo(
            """
            - row "[redacted]" [ref=e1]:
              - 'textbox "It''s: [ref=e9]" [active] [ref=e2]': [redacted]
              - textbox "Empty" [ref=e3]
              - text: stays
            - textbox "Hint" [ref=f1e4]:
              - /placeholder: stays
              - text: [redacted]
            - searchbox [ref=e5]: stays
            """);
    assertThat(asked)
        .containsExactly(
            new Field("e2", "It's: [ref=e9]", Secret.of("123")),
            new Field("f1e4", "Hint", Secret.of("a \"b\"")),
            new Field("e5", "", Secret.of("stays")));
  }
}
