package dev.usher.token.internal.flow;

import dev.usher.state.Cookie;
import java.util.List;
import java.util.Optional;

/**
 * The server's word on a grant.
 *
 * @param identity whose it is, if the answer shows that
 * @param cookies the grant's cookies, with any that the server reissued as it answered
 */
public record VerifyResult(
    VerifyVerdict verdict, Optional<Identity> identity, List<Cookie> cookies) {}
