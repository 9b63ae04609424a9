// What the page's scripts share: the data, and ways to make elements and figures. Whatever came
// from a user is only ever made into a text node.
"use strict";

/** @param {string} id */
const textOf = (id) => /** @type {HTMLElement} */ (document.getElementById(id)).textContent || "";

/** @type {Data} */
const data = JSON.parse(textOf("data"));
const recording = data.recording;
const wasStopped = data.run.hazards.some((hazard) => hazard.kind === "runaway");
const WIDTH = 1040;  // of a figure

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {Element} T
 * @param {T} node
 * @param {Record<string, string | number>} attributes
 * @param {Child[]} children
 */
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  for (const child of children)
    if (child) node.append(child);
  return node;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} attributes
 * @param {...Child} children
 */
function html(tag, attributes, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/** @param {string} label @param {() => void} action */
function button(label, action, kind = "") {
  const made = html("button", {class: kind}, label);
  made.addEventListener("click", action);
  return made;
}

/** @param {string} label @param {string[]} options @param {(index: number) => void} action */
function choice(label, options, action) {
  const select = html("select", {}, ...options.map((text) => html("option", {}, text)));
  select.addEventListener("change", () => action(select.selectedIndex));
  return {select, label: html("label", {}, `${label} `, select)};
}

/** @param {string[]} headings @param {Child[][]} rows */
function table(headings, rows, kind = "") {
  const head = html("tr", {}, ...headings.map((text) => html("th", {scope: "col"}, text)));
  const body =
      rows.map((row) => html("tr", {}, ...row.map((cell) => html("td", {class: "code"}, cell))));
  return html("div", {class: `scrolls ${kind}`, tabindex: 0}, html("table", {}, head, ...body));
}

/** @param {number} value */
const count = (value) => value.toLocaleString("en");
/** @param {number} value @param {string} noun */
const many = (value, noun) => `${count(value)} ${noun}${value === 1 ? "" : "s"}`;
// Only all is 100%.
/** @param {number} share */
const percent = (share) =>
    (share < 1 && share >= 0.9995 ? ">99.9%" : `${Number((100 * share).toPrecision(3))}%`);
// Rounds the reals in a text to four digits, and marks each one that this changes.
/** @param {string} text */
const brief = (text) => text.replace(/-?\d+\.\d+(e[-+]?\d+)?/g, (real) => {
  const rounded = Number(Number(real).toPrecision(4));
  return rounded === Number(real) ? real : `≈${rounded}`;
});
/** @param {string} text @param {number} length */
const shorten = (text, length) => (text.length > length ? `${text.slice(0, length - 1)}…` : text);
/** @param {number} length */
const upTo = (length) => [...Array(length).keys()];
/** @param {Mask} mask */
const lanesOf = (mask) => upTo(64).filter((lane) => (BigInt(mask) >> BigInt(lane)) & BigInt(1));

const sourceLines =
    recording.sources.map((source) => source.text.replace(/\r?\n$/, "").split(/\r?\n/));
/** @param {string} file */
const sourceOf = (file) => recording.sources.findIndex((source) => source.file === file);
/** @param {number} source */
const fileName = (source) => recording.sources[source].file.replace(/.*\//, "");
/** @param {Place} place */
const placeName = (place) => `${fileName(place.source)}:${place.line}`;
/** @param {Place} place */
const codeAt = (place) => (sourceLines[place.source][place.line - 1] || "").trim();
/** @param {Place} a @param {Place} b */
const isSamePlace = (a, b) => a.source === b.source && a.line === b.line;

/** @param {Place} place */
const placeLink = (place) => button(placeName(place), () => revealLine(place), "link");

// The command that made this page, with other outputs, as a POSIX shell takes it.
/** @param {...string} options */
function commandWith(...options) {
  const quote = (/** @type {string} */ word) =>
      (/^\w[\w@%+=:,./-]*$|^[-./][\w./-]*$/.test(word) ? word : `'${word.replace(/'/g, "'\\''")}'`);
  return html("code", {class: "command"}, [...data.command, ...options].map(quote).join(" "));
}

class Drawing {
  /** @param {string} title */
  constructor(title) {
    this.svg = fill(document.createElementNS("http://www.w3.org/2000/svg", "svg"),
        {class: "figure", role: "img"}, []);
    this.add("title", {}, title);
    this.add("style", {}, textOf("figure-style"));
    this.add("rect", {class: "paper", width: "100%", height: "100%"});
  }

  /**
   * @param {string} tag
   * @param {Record<string, string | number>} attributes
   * @param {...Child} children
   */
  add(tag, attributes, ...children) {
    const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
    return this.svg.appendChild(fill(made, attributes, children));
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {number} width
   * @param {number} height
   * @param {string} kind
   */
  box(x, y, width, height, kind, tip = "") {
    const made = this.add("rect", {x, y, width, height, class: kind});
    if (tip) made.append(this.add("title", {}, tip));
    return made;
  }

  /** @param {number} x @param {number} y @param {string} words */
  text(x, y, words, kind = "") {
    return this.add("text", {x, y, class: kind}, words);
  }

  // Breaks lines between words.
  /** @param {number} x @param {number} y @param {string} words @param {number} length */
  paragraph(x, y, words, length, kind = "") {
    const lines =
        words.replace(/\s+/g, " ").match(new RegExp(`\\S.{0,${length - 1}}(?= |$)|\\S+`, "g")) ||
        [];
    lines.forEach((line, i) => this.text(x, y + 15 * i, line, kind));
  }

  /**
   * @param {number} x1
   * @param {number} y1
   * @param {number} x2
   * @param {number} y2
   * @param {string} kind
   */
  line(x1, y1, x2, y2, kind) {
    return this.add("line", {x1, y1, x2, y2, class: kind});
  }

  /** @param {number} x1 @param {number} y1 @param {number} x2 @param {number} y2 */
  arrow(x1, y1, x2, y2) {
    const degrees = (Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI;
    this.line(x1, y1, x2, y2, "ink");
    this.add("path", {
      d: "M0 0l-9 -4v8z",
      class: "solid",
      transform: `translate(${x2} ${y2}) rotate(${degrees})`
    });
  }

  /** @param {number} x @param {number} y @param {[kind: string, meaning: string][]} entries */
  legend(x, y, entries) {
    for (const [kind, meaning] of entries) {
      if (/stall|barrier|rule/.test(kind))
        this.line(x, y - 4, x + 14, y - 4, kind);
      else
        this.box(x + 2, y - 9, 10, 10, kind);
      this.text(x + 19, y, meaning);
      x += 42 + 6.6 * meaning.length;
    }
  }

  /** @param {number} width @param {number} height */
  finish(width, height) {
    return fill(this.svg, {width, height, viewBox: `0 0 ${width} ${height}`}, []);
  }
}

/** A figure's frame, with the sentence that says what to see. `show` replaces both. */
function figure(id = "") {
  const caption = html("figcaption", {});
  const frame = html("div", {tabindex: 0});
  const element = html("figure", id ? {id} : {}, caption, frame);
  addSaveButton(element);
  /** @param {SVGElement} svg @param {...Child} words */
  function show(svg, ...words) {
    frame.replaceChildren(svg);
    caption.replaceChildren(html("span", {}, ...words));
    return element;
  }
  return {element, frame, show};
}
