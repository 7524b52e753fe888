"use strict";
const main = document.getElementById("items");
const { kind, key } = main.dataset;
const items = JSON.parse(new TextDecoder().decode(Uint8Array.from(atob(main.dataset.items), (byte) => byte.charCodeAt(0))));
const QUESTIONS = [
  "طول خلاصه برای پی بردن به محتوای متن اصلی مناسب است.",
  "خلاصه اطلاعات فراوانی دارد.",
  "خواندن خلاصه دشوار است.",
  "خلاصه به‌خوبی نشان می‌دهد متن اصلی چه می‌گوید.",
  "اطلاعات مهمی از متن اصلی در خلاصه نیامده است.",
  "خلاصه متن اصلی را به‌خوبی تکمیل می‌کند.",
];
const persian = (number) => number.toLocaleString("fa");
let state = { judge: "", group: "", answers: {} };
let isStored = true;
let needed = 0;

function add(parent, tag, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

function changed() {
  try {
    localStorage.setItem(key, JSON.stringify(state));
  } catch {
    isStored = false;
  }
  const progress = `${persian(Object.values(state.answers).flat().length)} از ${persian(needed)}`;
  document.getElementById("status").textContent = isStored ? progress : `${progress}؛ مرورگر کار را نگه نمی‌دارد، صفحه را نبندید`;
}

function addScale(parent, name, top, legend) {
  const fieldset = add(parent, "fieldset");
  add(fieldset, "legend", { textContent: legend });
  const scale = add(fieldset, "div", { className: "scale" });
  for (let value = 1; value <= top; value++) {
    const label = add(scale, "label");
    const choose = () => { state.answers[name] = value; changed(); };
    add(label, "input", { type: "radio", name, value, checked: state.answers[name] === value, onchange: choose });
    label.append(persian(value));
  }
  needed += 1;
}

// Each kind of study shows an item, and turns its answers into the rows that persum-pyramid or persum-stats reads.
const KINDS = {
  extracts: {
    show(section, item, number) {
      const counter = add(section, "p", { className: "note count" });
      const boxes = item.sentences.map((text, place) => {
        const label = add(section, "label", { className: "pick" });
        const box = add(label, "input", { type: "checkbox", checked: (state.answers[number] ?? []).includes(place) });
        add(label, "span", { textContent: text });
        return box;
      });
      const count = () => {
        const chosen = state.answers[number] = boxes.flatMap((box, place) => (box.checked ? [place] : []));
        boxes.forEach((box) => { box.disabled = !box.checked && chosen.length >= item.most; });
        counter.textContent = `${persian(chosen.length)} از ${persian(item.most)} جمله`;
      };
      section.onchange = () => { count(); changed(); };
      count();
      needed += item.most;
    },
    rows: (item, number, judge) =>
      state.answers[number].length ? [{ ...item.record, judge, extracts: [state.answers[number]] }] : [],
  },
  ratings: {
    show(section, item, number) {
      item.summaries.forEach((summary, place) => {
        add(section, "p", { className: "judged", textContent: summary.text });
        addScale(section, `${number}-${place}`, 7, `امتیاز خلاصهٔ ${persian(place + 1)}`);
      });
    },
    rows: (item, number, judge) =>
      item.summaries.map(({ system }, place) => ({ judge, ...item.record, system, rating: state.answers[`${number}-${place}`] ?? null })),
  },
  questionnaire: {
    show(section, item, number) {
      const original = add(section, "details");
      add(original, "summary", { textContent: "متن اصلی" });
      add(original, "p", { className: "full", textContent: item.text });
      add(section, "p", { className: "judged", textContent: item.summary });
      QUESTIONS.forEach((question, place) => addScale(section, `${number}-${place}`, 6, question));
    },
    rows: (item, number, judge) =>
      QUESTIONS.map((_, place) => ({
        group: state.group.trim() || "all", judge, ...item.record, question: place + 1, answer: state.answers[`${number}-${place}`] ?? null,
      })),
  },
};

function save() {
  const judge = state.judge.trim();
  if (!judge) {
    const field = document.getElementById("judge");
    field.setCustomValidity("نام یا کد خود را بنویسید.");
    field.reportValidity();
    return;
  }
  if (Object.values(state.answers).flat().length < needed && !confirm("کار هنوز کامل نیست. همین‌طور ذخیره شود؟")) return;
  const lines = items.flatMap((item, number) => KINDS[kind].rows(item, number, judge)).map((row) => JSON.stringify(row) + "\n");
  const href = URL.createObjectURL(new Blob(lines, { type: "application/x-ndjson" }));
  Object.assign(document.createElement("a"), { href, download: `${kind}-${judge}.jsonl` }).click();
}

function start() {
  try {
    state = JSON.parse(localStorage.getItem(key)) ?? state;
  } catch {
    isStored = false;
  }
  for (const field of document.querySelectorAll(".who input")) {
    field.value = state[field.id];
    field.oninput = () => { field.setCustomValidity(""); state[field.id] = field.value; changed(); };
  }
  items.forEach((item, number) => {
    const section = add(main, "section");
    add(section, "h2", { textContent: item.title || `متن ${persian(number + 1)}` });
    if (item.description) add(section, "p", { className: "note", textContent: item.description });
    KINDS[kind].show(section, item, number);
  });
  document.getElementById("save").onclick = save;
  document.getElementById("reset").onclick = () => {
    if (confirm("همهٔ پاسخ‌ها پاک شود؟")) {
      state = { judge: "", group: "", answers: {} };
      changed();
      location.reload();
    }
  };
  changed();
}

// Chromium can give a local file a throwaway localStorage if it asks too early, so wait for a reply from the browser.
Promise.resolve(navigator.locks?.query()).catch(() => {}).then(start);
