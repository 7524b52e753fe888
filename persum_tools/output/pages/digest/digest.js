// The page reads well without this. It adds search, copying, printing, and the way back from a source.
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const words = (element) => element.textContent.replace(/\s+/g, " ").trim();

// Decomposing turns presentation forms into letters, and madda and hamza into marks.
function fold(text) {
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\p{M}\p{Cf}ـء]/gu, "")
    .replace(/[يىے]/g, "ی")
    .replace(/[كڪ]/g, "ک")
    .replace(/[ةەھہ]/g, "ه")
    .replace(/[۰-۹٠-٩]/g, (digit) => digit.charCodeAt(0) % 16)
    .replace(/[^\p{L}\p{N}+#]+/gu, " ");
}

const folded = new Map();

function search(query) {
  const wanted = fold(query).split(" ").filter(Boolean);
  const items = all("article, #others li");
  for (const item of items) {
    const parts = item.matches("li") ? [item] : all("h2, h3, .lines li, .sources .article > summary, .full", item);
    if (!folded.has(item)) folded.set(item, fold(parts.map(words).join(" ")));
    item.hidden = !wanted.every((word) => folded.get(item).includes(word));
  }
  for (const link of all("nav a")) link.parentElement.hidden = document.getElementById(link.hash.slice(1)).hidden;
  for (const part of all("main > *")) part.hidden = wanted.length > 0 && !part.querySelector(":is(article, #others li):not([hidden])");
  for (const heading of all("nav p")) heading.hidden = wanted.length > 0;
  for (const others of all("#others")) others.open = wanted.length > 0;
  const found = items.filter((item) => !item.hidden).length;
  const status = document.getElementById("found");
  status.textContent = found ? `${found.toLocaleString("fa")} خبر پیدا شد.` : "خبری پیدا نشد.";
  status.hidden = !wanted.length;
}

let cameFrom = null;

function openSource(link) {
  const source = document.getElementById(link.hash.slice(1));
  for (const other of all(".article[open]")) other.open = false;
  source.open = true;
  source.closest(".sources")?.setAttribute("open", "");
  const text = source.querySelector(".full");
  const line = words(link.closest("li").querySelector(".line"));
  const mark = all("mark", text).find((piece) => line.includes(words(piece)));
  text.scrollTop = mark ? mark.offsetTop - text.clientHeight / 4 : 0;
  text.focus({ preventScroll: true });
  source.scrollIntoView({ block: "nearest" });
  cameFrom = link;
}

function closeSource(story) {
  for (const opened of all("details[open]", story)) opened.open = false;
  const place = story.contains(cameFrom) ? cameFrom : story.querySelector("summary");
  place.focus({ preventScroll: true });
  story.scrollIntoView({ block: "nearest" });
}

function asText(story) {
  const lines = all("h3, .lines li", story).map((item) => {
    const [line, credit] = [".line", ".credit"].map((part) => item.querySelector(part));
    return line ? `- ${words(line)}${credit ? ` (${words(credit)})` : ""}` : words(item);
  });
  return [words(story.querySelector("h2")), ...lines, ...all(".cited li", story).map(words)].join("\n");
}

async function copy(button, story) {
  const text = asText(story);
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // A page served over plain http has no clipboard object.
    const box = document.body.appendChild(Object.assign(document.createElement("textarea"), { value: text }));
    box.style.position = "fixed";
    box.select();
    document.execCommand("copy");
    box.remove();
  }
  const done = button.appendChild(document.createTextNode(" رونوشت شد"));
  setTimeout(() => done.remove(), 1500);
}

function printOnly(story) {
  document.body.classList.toggle("one-story", Boolean(story));
  for (const each of all("article")) each.classList.toggle("printed", each === story);
}

document.addEventListener("click", (event) => {
  const control = event.target.closest("a.credit, .back, .copy, .print");
  if (!control) return;
  event.preventDefault();
  const story = control.closest("article");
  if (control.matches(".credit")) openSource(control);
  else if (control.matches(".back")) closeSource(story);
  else if (control.matches(".copy")) copy(control, story);
  else {
    printOnly(story);
    window.print();
  }
});
window.addEventListener("afterprint", () => printOnly(null));
document.getElementById("search")?.addEventListener("input", (event) => search(event.target.value));
for (const control of all("#search, .about button")) control.hidden = false;
