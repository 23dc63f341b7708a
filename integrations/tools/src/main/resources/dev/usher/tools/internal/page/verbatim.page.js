// The text of each preformatted block, whose line breaks and indents a snapshot loses.
() =>
  [...document.querySelectorAll("pre")]
    .slice(0, 500)
    .map((block) => block.innerText.slice(0, 200_000));
