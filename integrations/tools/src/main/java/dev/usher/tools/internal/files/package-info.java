/**
 * The files that an agent brings back. {@code DownloadFolder} gives each a safe name and a size
 * limit, and {@code SessionDownloads} saves those of one session in the background.
 */
@NullMarked
package dev.usher.tools.internal.files;

import org.jspecify.annotations.NullMarked;
