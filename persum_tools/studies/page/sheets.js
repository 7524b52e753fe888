"use strict";
// A sheet is one judge's answers to one study. Each answer is stored by itself, so no tab can overwrite another's.
// Judges' browsers hold sheets from earlier releases, so the names under which things are stored must not change.
const form = document.getElementById("study");
const { kind, study } = form.dataset;

// What the browser refuses to keep stays in memory.
class Store {
  unkept = new Map();
  prefix = `persum/${study}/`;

  constructor(area) {
    this.area = area;
  }

  get(name) {
    if (this.unkept.has(name)) return this.unkept.get(name);
    try {
      return window[this.area].getItem(this.prefix + name);
    } catch {
      return null;
    }
  }

  // null removes it.
  set(name, value) {
    try {
      if (value === null) window[this.area].removeItem(this.prefix + name);
      else window[this.area].setItem(this.prefix + name, value);
      this.unkept.delete(name);
    } catch {
      this.unkept.set(name, value === null ? null : String(value));
    }
  }

  names() {
    try {
      const kept = Object.keys(window[this.area]).filter((key) => key.startsWith(this.prefix));
      return [...new Set([...kept.map((key) => key.slice(this.prefix.length)), ...this.unkept.keys()])];
    } catch {
      return [...this.unkept.keys()];
    }
  }
}
const ofBrowser = new Store("localStorage");
const ofTab = new Store("sessionStorage");

// The same for any way of typing a name, like person() in studies/rows.py.
const person = (name) =>
  name.normalize("NFKC").toLowerCase()
    .replace(/[يىے]/g, "ی").replace(/[كڪ]/g, "ک").replace(/[ەھہ]/g, "ه")
    .replace(/[۰-۹٠-٩]/g, (digit) => digit.charCodeAt(0) % 16)
    .replace(/[\s\p{Cf}\u064c-\u0652\u0640]/gu, "").replace(/\.+$/, "");

class Sheet {
  constructor(id = crypto.getRandomValues(new BigUint64Array(1))[0].toString(36)) {
    this.id = id;
  }

  static all() {
    return [...new Set(ofBrowser.names().map((name) => name.split("/")[0]))].sort().map((id) => new Sheet(id));
  }

  static of(who) {
    return Sheet.all().find((sheet) => sheet.judge && sheet.belongsTo(who));
  }

  get(field) {
    return ofBrowser.get(`${this.id}/${field}`);
  }

  set(field, value) {
    ofBrowser.set(`${this.id}/${field}`, value);
  }

  get judge() {
    return this.get("judge") ?? "";
  }

  get group() {
    return this.get("group") ?? "";
  }

  // Namesakes in two groups are two people.
  belongsTo({ judge, group }) {
    return person(judge) === person(this.judge) && person(group) === person(this.group);
  }

  sign({ judge, group }) {
    this.set("judge", judge);
    this.set("group", group || null);
    return this;
  }

  // The names of the inputs that hold an answer.
  answered() {
    const opening = `${this.id}/answer/`;
    const names = ofBrowser.names().filter((name) => name.startsWith(opening) && ofBrowser.get(name) !== null);
    return names.map((name) => name.slice(opening.length));
  }

  answer(name) {
    return this.get(`answer/${name}`);
  }

  setAnswer(name, value) {
    this.set(`answer/${name}`, value);
    this.set("state", "changed");
  }

  moveAnswers(names, other) {
    for (const name of names) {
      if (this.answer(name) === null) continue;
      other.setAnswer(name, this.answer(name));
      this.setAnswer(name, null);
    }
  }
}
