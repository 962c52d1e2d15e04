// What the other scripts share. site/assets.py joins them into book.js.
// They must run in Safari 15.4, where one lookbehind in a pattern stops them all.
const ROOT = new URL("../..", document.currentScript.src);

const all = (selector, within = document) => [...within.querySelectorAll(selector)];

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

// The page's language, interface words and search index. Instant navigation swaps the tag.
const about = () => JSON.parse(document.querySelector("meta[name=pacgeo]").content);

// Instant navigation swaps pages without running scripts again; from a file it announces none.
function onEachPage(start) {
  let started;
  const once = () => {
    const content = document.querySelector(".md-content");
    if (content !== started) start();
    started = content;
  };
  addEventListener("DOMContentLoaded", once);
  window.document$?.subscribe(once);
}

// The element that an address's #fragment names. Unlike decodeURIComponent, this bears a stray %.
function targetOf(hash) {
  const id = hash.slice(1).replace(/(%[\da-f]{2})+/gi, (code) => new URLSearchParams(`=${code}`).get(""));
  return id ? document.getElementById(id) : null;
}

// Opens every fold around the node.
function unfold(node) {
  for (let fold; (fold = node.closest("details:not([open])")); ) fold.open = true;
}
