// The search box. It hides the stories that no article answers the query in, and marks the words that were found.
// Where those words are only in a folded article, the story shows a snippet of that article.

// How many characters a snippet shows on each side of the words that were found.
const SNIPPET_REACH = 60;

// Whole words are matched, which a reader who is still typing, or who typed two separate words, needs to be told.
const NOTHING_FOUND = "خبری پیدا نشد. واژه‌ها را کامل بنویسید، و اگر کنار هم نیستند میانشان & بگذارید.";

// The query in force, as `parseQuery` gives it, or null.
let query = null;

// Each article's title and text as `fold` gives them, kept from the first search on.
const foldedArticles = new Map();

function answers(article) {
  if (!foldedArticles.has(article)) {
    // An article that has no name of its own is the one that the story's headline is from.
    const title = article.querySelector(".name") ?? article.closest(".story").querySelector(".headline");
    foldedArticles.set(article, fold(`${title.textContent}\n${article.querySelector(".full").textContent}`));
  }
  return matches(query, foldedArticles.get(article));
}

// Mark the query's words in an element, and say whether there were any. A phrase may cross several text nodes.
function markHits(element) {
  const hits = findHits(query, element.textContent);
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const ranges = [];
  let nodeStart = 0;
  while (hits.length && walker.nextNode()) {
    const node = walker.currentNode;
    for (const hit of hits) {
      const start = Math.max(hit.start - nodeStart, 0);
      const end = Math.min(hit.end - nodeStart, node.length);
      if (start < end) ranges.push({ node, start, end });
    }
    nodeStart += node.length;
  }
  // From the last to the first, so that cutting a node moves no range that is still to come.
  for (const { node, start, end } of ranges.reverse()) {
    const found = node.splitText(start);
    found.splitText(end - start);
    const mark = Object.assign(document.createElement("mark"), { className: "hit" });
    found.replaceWith(mark);
    mark.append(found);
  }
  return hits.length > 0;
}

function clearHits() {
  for (const snippet of all(".snippet")) snippet.remove();
  for (const mark of all("mark.hit")) {
    const parent = mark.parentNode;
    mark.replaceWith(...mark.childNodes);
    parent.normalize();
  }
}

// Make a paragraph of the whole words around an article's first hit, or give null if it has no hit.
function snippetOf(article) {
  const full = article.querySelector(".full");
  const paragraphs = [...full.textContent.split("\n"), ...all(".name", article).map(textOf)];
  for (const text of paragraphs) {
    const [hit] = findHits(query, text);
    if (!hit) continue;
    const start = hit.start > SNIPPET_REACH ? text.lastIndexOf(" ", hit.start - SNIPPET_REACH) + 1 : 0;
    const nextSpace = text.indexOf(" ", hit.end + SNIPPET_REACH);
    const end = nextSpace === -1 ? text.length : nextSpace;
    const snippet = Object.assign(document.createElement("p"), { className: "snippet", dir: full.dir });
    snippet.textContent = `${start > 0 ? "…" : ""}${text.slice(start, end)}${end < text.length ? "…" : ""}`;
    markHits(snippet);
    return snippet;
  }
  return null;
}

// Show or hide a story, and mark it if it is shown.
function searchStory(story) {
  const answer = query && all(".article", story).find(answers);
  story.hidden = Boolean(query) && !answer;
  if (!answer) return;
  const inSight = all(".headline, .line", story).map(markHits);
  const snippet = inSight.includes(true) ? null : snippetOf(answer);
  if (snippet) story.append(snippet);
  all("details[open]", story).forEach(markOpened);
}

// Mark what a fold has brought into sight. Marking every article at once would make typing slow.
function markOpened(details) {
  if (!query || !details.open) return;
  const parts = all(":scope > .full, :scope > .main > .full, :scope > .article > summary > .name", details);
  for (const part of parts) {
    if (!part.querySelector(".hit")) markHits(part);
  }
}

function search(typed) {
  query = parseQuery(typed);
  clearHits();
  const stories = all(".story");
  stories.forEach(searchStory);
  for (const pointer of all("[data-story]")) {
    pointer.hidden = document.getElementById(pointer.dataset.story).hidden;
    if (query && !pointer.hidden) all(".headline, .line", pointer).forEach(markHits);
  }
  for (const group of all("section, .day, .others, nav div")) {
    group.hidden = Boolean(query) && !group.querySelector(":is(.story, [data-story]):not([hidden])");
  }
  for (const others of all(".others")) others.open = Boolean(query);
  document.body.classList.toggle("searching", Boolean(query));

  const found = stories.filter((story) => !story.hidden).length;
  const status = document.getElementById("found");
  status.textContent = found ? `${found.toLocaleString("fa")} خبر پیدا شد.` : NOTHING_FOUND;
  status.hidden = !query;
}

document.getElementById("search")?.addEventListener("input", (event) => search(event.target.value));
// A toggle event does not bubble, so it is caught on its way down.
document.addEventListener("toggle", (event) => markOpened(event.target), true);
