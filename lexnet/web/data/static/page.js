// Every screen works as plain links and forms. This script only spares the reloads.
"use strict";

const SLOW_MS = 1500;
const GONE = "lexnet does not answer. Check that `lexnet web` is still running, and reload.";

const parsed = (html) => new DOMParser().parseFromString(html, "text/html");
const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));

function paragraph(kind, text) {
  return Object.assign(document.createElement("p"), { className: kind, textContent: text });
}

// Shows in `place` what the server is at, for as long as `notice` stays there.
async function showSteps(notice, place) {
  place.prepend(notice);
  while (notice.isConnected) {
    const response = await fetch("/view/steps", { headers: { "X-Part": "1" } }).catch(() => null);
    if (response?.ok) notice.replaceChildren(...parsed(await response.text()).body.childNodes);
    await pause(1000);
  }
}

// Fetches HTML that the server has rendered and escaped, while `place` shows that it is busy.
async function load(address, place, headers = {}) {
  const notice = document.createElement("div");
  const timer = setTimeout(() => showSteps(notice, place), SLOW_MS);
  place.setAttribute("aria-busy", "true");
  try {
    const response = await fetch(address, { headers });
    const text = await response.text();
    if (response.ok) return parsed(text);
    const failed = "lexnet failed. The terminal that runs it shows why.";
    place.replaceChildren(paragraph("problem", response.status >= 500 ? failed : text));
  } catch {
    place.replaceChildren(paragraph("problem", GONE));
  } finally {
    clearTimeout(timer);
    notice.remove();
    place.removeAttribute("aria-busy");
  }
}

async function fill(place, address) {
  const part = await load(address, place, { "X-Part": "1" });
  if (part) place.replaceChildren(...part.body.childNodes);
}

function fillVisibleParts() {
  for (const place of document.querySelectorAll("[data-src]")) {
    if (place.closest("details:not([open])")) continue;
    const address = place.dataset.src;
    delete place.dataset.src;
    fill(place, address).then(() => {
      if (location.hash) document.getElementById(location.hash.slice(1))?.scrollIntoView();
    });
  }
}

// One search is under way at a time. When it ends, the next takes whatever has been typed since.
function searchAsYouType(form) {
  const results = document.getElementById("results");
  let busy = false, shown = location.pathname + location.search, lastKey = 0;
  const wanted = () => {
    const fields = [...new FormData(form)].filter(([, value]) => value.trim());
    return fields.length ? `/?${new URLSearchParams(fields)}` : "/";
  };
  async function search() {
    if (busy || wanted() === shown) return;
    busy = true;
    shown = wanted();
    // After a pause a new search begins, so Back leads to the last one and not to its last letter.
    history[Date.now() - lastKey > 2000 ? "pushState" : "replaceState"](null, "", shown);
    lastKey = Date.now();
    const page = await load(shown, results);
    if (page) {
      results.replaceChildren(...page.getElementById("results").childNodes);
      document.title = page.title;
      const status = results.querySelector("[data-status]");
      document.getElementById("status").textContent = status?.textContent ?? "";
    }
    busy = false;
    search();
  }
  form.addEventListener("input", search);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    search();
  });
  addEventListener("popstate", () => {
    if (location.pathname + location.search !== shown) location.reload();
  });
}

function takeDrops(zone) {
  const input = zone.querySelector("input");
  zone.addEventListener("dragover", (event) => {
    event.preventDefault();
    zone.classList.add("over");
  });
  zone.addEventListener("dragleave", () => zone.classList.remove("over"));
  zone.addEventListener("drop", (event) => {
    event.preventDefault();
    zone.classList.remove("over");
    input.files = event.dataTransfer.files;
    input.form.requestSubmit();
  });
  input.form.addEventListener("submit", (event) => {
    const limit = Number(input.form.dataset.limit);
    const size = [...input.files].reduce((sum, file) => sum + file.size, 0);
    input.form.querySelector(".sending")?.remove();
    if (size > limit) event.preventDefault();
    const message = size > limit
      ? paragraph("sending problem", `That is over ${limit / 1e6} MB. Use the lexnet command for it.`)
      : paragraph("sending note", "Sending…");
    message.setAttribute("role", "status");
    input.form.append(message);
  });
}

async function followJob(place) {
  if (!place.querySelector("[data-running]")) return;
  while (place.querySelector("[data-running]")) {
    await pause(300);
    await fill(place, "/view/job");
  }
  if (!place.querySelector(".job")) return;
  place.setAttribute("aria-busy", "true");
  location.replace("/corpus");
}

document.addEventListener("toggle", fillVisibleParts, true);
fillVisibleParts();
document.querySelectorAll("form[data-live]").forEach(searchAsYouType);
document.querySelectorAll(".drop").forEach(takeDrops);
document.querySelectorAll("#job").forEach(followJob);
