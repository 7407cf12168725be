// Narrows the page to what the reader chose. Without this script, every list shows.
// The choices live in the address, so they survive a reload and can be shared as a link:
// #standings/K-3?find=ann&hall
"use strict";

const SECONDS_PER_SCREEN = 10;
const SCREENS_PER_RELOAD = 3;

const one = (selector) => document.querySelector(selector);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const lettersOf = (text) => text.normalize("NFKD").toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

let hallTimer;

function choicesInAddress() {
  const [path, query] = location.hash.slice(1).split("?");
  const [list, section = ""] = path.split("/");
  const options = new URLSearchParams(query);
  return {
    list: list || document.body.dataset.firstList,
    section: decoded(section),
    find: options.get("find") ?? "",
    hall: options.has("hall"),
  };
}

function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return ""; // The link was cut short.
  }
}

function addressOf({ list, section, find, hall }) {
  const path = section ? `${list}/${encodeURIComponent(section)}` : list;
  const options = [find && `find=${encodeURIComponent(find)}`, hall && "hall"].filter(Boolean);
  return options.length ? `#${path}?${options.join("&")}` : `#${path}`;
}

function choose(changes) {
  history.replaceState(null, "", addressOf({ ...choicesInAddress(), ...changes }));
  show();
}

function show() {
  const choices = choicesInAddress();
  // A link may be typed in another case, or name a list or section that is not there yet.
  const among = (names, wanted) => names.find((name) => name.toLowerCase() === wanted.toLowerCase());
  const list = among(all("nav a").map((link) => link.dataset.choice), choices.list);
  const section = among(all("#section option").map((option) => option.value), choices.section);
  showLists(list ?? document.body.dataset.firstList, section ?? "");
  showPlayers(choices.find);
  showInHall(choices.hall);
}

function showLists(list, section) {
  let chosen = [];
  for (const link of all("nav a")) {
    link.href = addressOf({ list: link.dataset.choice, section });
    link.setAttribute("aria-current", link.dataset.choice === list);
    if (link.dataset.choice === list) chosen = link.dataset.lists.split(" ");
  }
  one("#section").value = section;
  for (const part of all("main [data-section]")) {
    part.hidden = section !== "" && part.dataset.section !== section;
  }
  for (const page of all("main section:not([data-section])")) {
    page.hidden = all("tbody tr", page).every((row) => row.hidden) && section !== "";
  }
  for (const box of all("main > div")) {
    const isEmpty = [...box.children].every((part) => part.hidden);
    box.hidden = isEmpty || !chosen.includes(box.dataset.list);
  }
  one("#nothing").hidden = all("main > div").some((box) => !box.hidden);
}

function showPlayers(typed) {
  const words = typed.split(/[\s,]+/).map(lettersOf).filter(Boolean);
  let found = 0;
  for (const player of all("#players article")) {
    const name = `${player.dataset.letters} ${lettersOf(player.firstElementChild.textContent)}`;
    player.hidden = !words.length || !words.every((word) => name.includes(word));
    if (!player.hidden) found += 1;
  }
  const count = ["No player has that name.", "1 player"][found] ?? `${found} players`;
  one("#found").textContent = words.length ? count : "";
  if (one("#find").value !== typed) one("#find").value = typed;
}

function showInHall(isOn) {
  document.documentElement.classList.toggle("hall", isOn);
  history.scrollRestoration = isOn ? "manual" : "auto";
  clearInterval(hallTimer);
  if (!isOn) return;
  const updated = one("footer time").textContent;
  scrollTo(0, history.state?.updated === updated ? history.state.top : 0);
  navigator.wakeLock?.request().catch(() => {});
  let screens = 0;
  hallTimer = setInterval(() => {
    scrollTo(0, topOfNextScreen());
    history.replaceState({ updated, top: scrollY }, "");
    // Only a reload can read a file on a disk again. Offline, it would lose a page from the web.
    const canReload = navigator.onLine || location.protocol === "file:";
    screens += 1;
    if (screens >= SCREENS_PER_RELOAD && canReload) location.reload();
  }, SECONDS_PER_SCREEN * 1000);
}

// The next screen begins with the first row that this one cuts off, just under its headings.
function topOfNextScreen() {
  const bottom = one("footer").getBoundingClientRect().top + 1;
  const row = all("main tbody tr").find((row) => row.getBoundingClientRect().bottom > bottom);
  if (!row) return 0;
  const headings = row.closest("table").tHead.getBoundingClientRect().height;
  return scrollY + row.getBoundingClientRect().top - headings;
}

function start() {
  // The anchors serve a reader with no script. Here, a jump to one would hide the choices.
  for (const anchor of all("main > div[id], main section[id]")) anchor.removeAttribute("id");
  one("search").hidden = !one("#players article");
  one("#section").hidden = one("#section").length <= 2;
  one("#find").addEventListener("input", (event) => choose({ find: event.target.value }));
  one("#section").addEventListener("change", (event) => choose({ section: event.target.value }));
  one("#print").addEventListener("click", () => print());
  one("#hall").addEventListener("click", () => choose({ hall: true, find: "" }));
  one("#stop").addEventListener("click", stopHall);
  addEventListener("keydown", (event) => event.key === "Escape" && stopHall());
  addEventListener("hashchange", show);
  document.documentElement.classList.replace("loading", "scripted");
  show();
}

function stopHall() {
  if (!choicesInAddress().hall) return;
  choose({ hall: false });
  one("#hall").focus();
}

document.documentElement.classList.add("loading");
addEventListener("DOMContentLoaded", start);
