/** Not API. YAML read into values that know their place in the file, for exact error messages. */
@NullMarked
package dev.usher.adapters.internal.yaml;

import org.jspecify.annotations.NullMarked;
