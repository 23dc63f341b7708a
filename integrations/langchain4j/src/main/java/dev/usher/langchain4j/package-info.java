/** Usher's tools for LangChain4j. */
@NullMarked
package dev.usher.langchain4j;

import org.jspecify.annotations.NullMarked;
