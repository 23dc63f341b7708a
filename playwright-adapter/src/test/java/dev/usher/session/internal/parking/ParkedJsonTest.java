package dev.usher.session.internal.parking;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.usher.internal.Resources;
import dev.usher.secret.internal.JsonStrings;
import org.junit.jupiter.api.Test;

class ParkedJsonTest {
  /** The file is a stored format, and is never edited. */
  @Test
  void everyFieldOfASessionParkedUnderSchemaTwoIsRead() {
    JsonNode kept =
        JsonStrings.parse(Resources.text(ParkedJsonTest.class, "schema-2.json")).orElseThrow();

    ParkedSession read = ParkedJson.read(new ParkedLabel("desk", "1", "ann", null), kept);

    assertThat(JsonStrings.parse(ParkedJson.write(read).toString())).contains(kept);
    assertThat(read.toString()).doesNotContain("made-up", "pears", "/basket");
  }
}
