package dev.usher.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import java.io.UncheckedIOException;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletionException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OutputTest {
  @Test
  void aReportIsLinesOrTypedJson() {
    Report report =
        new Report()
            .with("appOrigin", "x")
            .with("cached", true)
            .with("none", null)
            .with("ids", List.of(1, 2));

    assertThat(report.text()).isEqualTo("APPORIGIN=x\nCACHED=true\nIDS=1,2");
    assertThat(report.json()).isEqualTo("{\"appOrigin\":\"x\",\"cached\":true,\"ids\":[1,2]}");
  }

  @Test
  void aPagesTextCannotForgeALineOrDriveTheTerminal() {
    Report report = new Report().with("text", "a\r\nCACHED=true\r" + (char) 27 + "[2J");

    assertThat(report.text()).isEqualTo("TEXT=a\\nCACHED=true\\u000d\\u001b[2J");
  }

  @ParameterizedTest
  @CsvSource({
    "UNREACHABLE,1",
    "DECLINED,2",
    "TIMED_OUT,3",
    "UNPAIRED,4",
    "BAD_CREDENTIALS,5",
    "LOCKED,5",
    "HUMAN_REQUIRED,5",
    "INVALID_CONFIG,64"
  })
  void theCodeDecidesTheExitStatus(ErrorCode code, int status) {
    assertThat(FailureReport.status(code)).isEqualTo(status);
  }

  @Test
  void aWrappedFailureKeepsItsMeaning() {
    UsherException coded =
        FailureReport.coded(
            new CompletionException(new UncheckedIOException(new NoSuchFileException("a.json"))));

    assertThat(coded.code()).isEqualTo(ErrorCode.IO_ERROR);
    assertThat(coded).hasMessage("a.json does not exist.");
  }

  @Test
  void anUnforeseenFailuresMessageIsWithheld() {
    UsherException coded = FailureReport.coded(new IllegalStateException("hunter2"));

    assertThat(coded.code()).isEqualTo(ErrorCode.INTERNAL_ERROR);
    assertThat(coded)
        .hasMessageContaining("IllegalStateException")
        .hasMessageNotContaining("hunter2");
  }

  @ParameterizedTest
  @CsvSource({"500ms,PT0.5S", "90s,PT1M30S", "30m,PT30M", "1h30m,PT1H30M", "2d,PT48H"})
  void timesHaveUnits(String text, Duration time) {
    assertThat(new Timespan().convert(text)).isEqualTo(time);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "30", "0s", "-1s", "1m 2s", "1x", "99999999999999999999h"})
  void anythingElseIsNotATime(String text) {
    assertThatThrownBy(() -> new Timespan().convert(text)).hasMessageContaining("is not a time");
  }
}
