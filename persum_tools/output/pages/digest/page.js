// Opening a line's source, and copying or printing a story. The page reads well without any script.

const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const textOf = (element) => element.textContent.replace(/\s+/g, " ").trim();

// The link that opened the article now shown, which "back" returns to.
let openedFrom = null;

// Open the article that a line is from, scrolled to the first marked words of that line.
function openSource(link) {
  const article = document.getElementById(link.hash.slice(1));
  for (const other of all("details.article[open]")) other.open = false;
  article.open = true;
  article.closest(".sources")?.setAttribute("open", "");
  const text = article.querySelector(".full");
  const mark = all("mark[data-end]", text).find((piece) => Number(piece.dataset.end) > Number(link.dataset.start));
  text.scrollTop = mark ? mark.offsetTop - text.clientHeight / 4 : 0;
  text.focus({ preventScroll: true });
  article.scrollIntoView({ block: "nearest" });
  openedFrom = link;
}

// Fold a story's articles, and go back to where the reader was.
function closeSource(story) {
  for (const opened of all("details.article[open], .sources[open]", story)) opened.open = false;
  const cameFromThisStory = openedFrom?.hash.startsWith(`#${story.id}-`);
  const place = cameFromThisStory ? openedFrom : story.querySelector("summary");
  place.focus({ preventScroll: true });
  place.scrollIntoView({ block: "center" });
  openedFrom = null;
}

// Make a line of plain text keep its direction wherever it is pasted, as `as_plain_line` in direction.py does.
function plainLine(text, element) {
  const isRightToLeft = getComputedStyle(element).direction === "rtl";
  return isRightToLeft ? `\u200f\u202b${text}\u202c` : text;
}

// Write a summary's line with its citation and credit, or a heading as it is.
function copiedLine(item) {
  const [line, citation, credit] = [".line", ".citation", ".credit"].map((part) => item.querySelector(part));
  if (!line) return textOf(item);
  const parts = ["-", textOf(line)];
  if (citation) parts.push(textOf(citation));
  if (credit) parts.push(`(${textOf(credit)})`);
  return parts.join(" ");
}

// Write a story as plain text: its headline, its summary or else its main article, and its sources.
function asText(story) {
  const headline = story.querySelector(".headline");
  const lines = [plainLine(textOf(headline), headline)];
  for (const item of all("h3, .lines li", story)) lines.push(plainLine(copiedLine(item), item));
  for (const text of all(".main .full", story)) {
    const paragraphs = text.textContent.split("\n").map((paragraph) => paragraph.trim());
    const news = paragraphs.filter((paragraph) => paragraph && paragraph !== textOf(headline));
    lines.push(...news.map((paragraph) => plainLine(paragraph, text)));
  }
  for (const source of all(".cited li", story)) {
    lines.push(plainLine(textOf(source.querySelector(".origin")), source));
    // An address stands alone, since a direction mark beside it would become part of the link.
    lines.push(...all(".url", source).map(textOf));
  }
  return lines.join("\n");
}

async function copy(button, story) {
  const text = asText(story);
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // A page served over plain http has no clipboard object.
    const box = document.body.appendChild(document.createElement("textarea"));
    box.value = text;
    box.style.position = "fixed";
    box.select();
    document.execCommand("copy");
    box.remove();
  }
  const confirmation = button.appendChild(document.createTextNode(" ✓"));
  setTimeout(() => confirmation.remove(), 1500);
}

// Have the style sheet print one story alone or, given null, the whole page again.
function printOnly(story) {
  document.body.classList.toggle("one-story", story !== null);
  for (const article of all("article")) article.classList.toggle("printed", article === story);
}

document.addEventListener("click", (event) => {
  const control = event.target.closest("a[data-start], .back, .copy, .print");
  if (!control) return;
  event.preventDefault();
  const story = control.closest(".story");
  if (control.matches("a[data-start]")) {
    openSource(control);
  } else if (control.matches(".back")) {
    closeSource(story);
  } else if (control.matches(".copy")) {
    copy(control, story);
  } else {
    printOnly(story);
    window.print();
  }
});
window.addEventListener("afterprint", () => printOnly(null));

// The width is the one at which page.css puts the headlines beside the stories.
if (matchMedia("(min-width: 64rem)").matches) document.getElementById("contents")?.setAttribute("open", "");
document.body.classList.add("scripted");
