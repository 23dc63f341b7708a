/** Not API. The programs, files and processes that make up a desktop. */
@NullMarked
package dev.usher.desktop.internal.host;

import org.jspecify.annotations.NullMarked;
