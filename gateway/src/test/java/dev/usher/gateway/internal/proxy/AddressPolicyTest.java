package dev.usher.gateway.internal.proxy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Decisions on literal addresses: nothing here is looked up or connected to. */
class AddressPolicyTest {
  private final AddressPolicy publicOnly = new AddressPolicy(List.of(), InetAddress::getAllByName);

  @ParameterizedTest
  @ValueSource(
      strings = {
        "0.0.0.0",
        "10.1.2.3",
        "100.64.0.1",
        "127.0.0.2",
        "169.254.1.1",
        "172.31.255.255",
        "192.168.0.1",
        "198.18.0.1",
        "224.0.0.1",
        "255.255.255.255",
        "::",
        "::1",
        "::ffff:10.0.0.1",
        "::10.0.0.1",
        "64:ff9b::a00:1",
        "2002:a00:1::",
        "2001::1",
        "fd00::1",
        "fe80::1",
        "ff02::1"
      })
  void addressThatIsNotPublicIsRefused(String address) {
    assertThat(publicOnly.usable(address)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"11.0.0.1", "100.128.0.1", "172.32.0.1", "223.255.255.1", "2a00::1"})
  void publicAddressIsUsable(String address) {
    assertThat(publicOnly.usable(address)).hasSize(1);
  }

  @Test
  void nameWithMixedAnswersKeepsOnlyThePublicOnes() throws UnknownHostException {
    InetAddress[] answers = {InetAddress.getByName("10.0.0.1"), InetAddress.getByName("11.0.0.1")};
    assertThat(new AddressPolicy(List.of(), host -> answers).usable("mixed.test"))
        .containsExactly(answers[1]);
  }

  @Test
  void operatorAllowsJustTheRangesNamed() {
    AddressPolicy policy =
        new AddressPolicy(
            List.of(AddressPolicy.range("10.1.0.0/16"), AddressPolicy.range("fd00::1")),
            InetAddress::getAllByName);
    assertThat(List.of("10.1.2.3", "10.2.0.1", "fd00::1", "fd00::2"))
        .filteredOn(address -> !policy.usable(address).isEmpty())
        .containsExactly("10.1.2.3", "fd00::1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "intranet", "10.0.0.0/33", "10.0.0.1/8"})
  void malformedRangeIsNamed(String range) {
    assertThatThrownBy(() -> AddressPolicy.range(range)).asString().contains("invalid_config");
  }
}
