/**
 * Not API. {@code usher init}: {@code watch} sees one login and leaves a {@code recording}, from
 * which {@code draft} writes the adapter. {@code Drafting} tries steps and then the form, each by a
 * {@code Proof}.
 */
@NullMarked
package dev.usher.cli.internal.init;

import org.jspecify.annotations.NullMarked;
