/**
 * {@code usher call}: one agent tool from a shell, on sessions that outlive the command.
 *
 * <p>{@link dev.usher.cli.internal.call.CallCommand} finds its {@code WorkingTree}, and sends a
 * {@code CallRequest} over a private socket to that tree's {@code CallServer}, which it starts if
 * need be. The command loads as little as it can, since it runs once for each step of an agent; the
 * server reads the {@code ShellArguments} and runs the tool.
 */
@NullMarked
package dev.usher.cli.internal.call;

import org.jspecify.annotations.NullMarked;
