// Draws the scenes that drawing.py packs. All the mathematics has been done in Python.

const UNIT = 2000;
const LAYERS = ["heat", "fill", "bars", "lines", "arrows", "points", "text"];
const RADIUS = 4.4;

// ---- Elements. Text only ever enters the page as a text node.

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== undefined) node.setAttribute(name, value);
  }
  node.append(...children);
  return node;
}
const html = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const button = (text, onclick) => html("button", { type: "button", onclick }, text);
const colour = (name) => `var(--tw-${name})`;
const widest = (texts, em) => 0.58 * em * Math.max(0, ...texts.map((text) => text.length));

// ---- Marks. Each takes the mark, its paths in pixels, and the panel's box.

const polygon = (n, turn, ...radii) =>
  Array.from({ length: n }, (_, i) => {
    const [angle, r] = [2 * Math.PI * (i / n + turn), radii[i % radii.length]];
    return [r * Math.sin(angle), -r * Math.cos(angle)];
  });
const PLUS = [[1, 0], [0, 1], [-1, 0], [0, -1]].flatMap(([c, s]) =>
  [[1.3, -0.4], [1.3, 0.4], [0.4, 0.4]].map(([x, y]) => [c * x - s * y, s * x + c * y]));
const SHAPES = {
  square: polygon(4, 1 / 8, 1.27),
  triangle: polygon(3, 0, 1.4),
  diamond: polygon(4, 0, 1.35),
  down: polygon(3, 1 / 2, 1.4),
  plus: PLUS,
  cross: PLUS.map(([x, y]) => [0.71 * (x - y), 0.71 * (x + y)]),
  star: polygon(10, 0, 1.55, 0.7),
};

const trace = (path) => "M" + path.map(([x, y]) => `${x.toFixed(1)},${y.toFixed(1)}`).join("L");

function marker(shape, [x, y], r) {
  if (shape !== "circle") return trace(SHAPES[shape].map(([a, b]) => [x + r * a, y + r * b])) + "Z";
  const arc = `a${r.toFixed(1)},${r.toFixed(1)} 0 1 0 `;
  return `${trace([[x - r, y]])}${arc}${(2 * r).toFixed(1)},0${arc}${(-2 * r).toFixed(1)},0`;
}

function shade(ramp, t) {
  const i = Math.min(Math.floor(t * (ramp.length - 1)), ramp.length - 2);
  return `color-mix(in srgb, ${ramp[i + 1]} ${100 * (t * (ramp.length - 1) - i)}%, ${ramp[i]})`;
}

const area = (mark, paths) =>
  svg("path", {
    d: paths.map((path) => trace(path) + "Z").join(""),
    style: `fill:${colour(mark.colour)}`,
    opacity: mark.opacity,
  });

const MARKS = {
  fill: area,
  bars: area,
  lines: (mark, paths, { zoom }) =>
    svg("path", {
      d: paths.map(trace).join(""),
      style: `fill:none;stroke:${colour(mark.colour)}`,
      "stroke-width": mark.width * zoom,
      "stroke-dasharray": mark.dash.map((length) => length * zoom).join(" ") || undefined,
      "stroke-linecap": mark.dash.length ? "butt" : "round",
      opacity: mark.opacity,
    }),
  arrows(mark, paths, box) {
    const heads = [];
    const shorten = ([x0, y0], [x, y]) => {
      const length = Math.hypot(x - x0, y - y0) || 1;
      const k = Math.min((5 + 2.4 * mark.width) * box.zoom, length / 2) / length;
      const [u, v] = [k * (x - x0), k * (y - y0)];
      heads.push([[x, y], [x - u - 0.42 * v, y - v + 0.42 * u], [x - u + 0.42 * v, y - v - 0.42 * u]]);
      return [x - u, y - v];
    };
    const shafts = paths.map(([p, q]) => [mark.both ? shorten(q, p) : p, shorten(p, q)]);
    return svg("g", {}, MARKS.lines(mark, shafts, box), area(mark, heads));
  },
  points(mark, [points], { dot }) {
    const radius = (i) => RADIUS * dot * (mark.size[i] ?? mark.size[0]);
    return svg("path", {
      d: points.map((point, i) => marker(mark.shape, point, radius(i))).join(""),
      style: mark.hollow
        ? `fill:none;stroke:${colour(mark.colour)}`
        : `fill:${colour(mark.colour)};stroke:${colour("paper")}`,
      "stroke-width": (mark.hollow ? 1.15 : 0.7) * dot,
      opacity: mark.opacity,
    });
  },
  text(mark, [points], { em, left, outer }) {
    const [dx, dy] = mark.side;
    const lines = mark.text.split("\n");
    const half = widest(lines, 0.88 * em) / 2;
    return svg("g", {}, ...points.flatMap(([x, y]) => {
      // Slide the text sideways rather than let the edge of the picture cut it.
      const centre = x + dx * (half + 0.6 * em);
      const shift = Math.max(half - left, Math.min(centre, outer - left - half)) - centre;
      const first = y - dy * 0.9 * em - ((lines.length - 1) * (1 + dy) * 1.1 * em) / 2;
      return lines.map((line, i) => svg("text", {
        class: "tw-note",
        x: x + dx * 0.6 * em + shift,
        y: first + 1.1 * em * i,
        "text-anchor": ["end", "middle", "start"][dx + 1],
        style: `fill:${colour(mark.colour)}`,
      }, line));
    }));
  },
  heat(mark, [[[x0, y0], [x1, y1]]]) {
    const [width, height] = [(x1 - x0) / mark.values[0].length, (y0 - y1) / mark.values.length];
    const ramp = mark.grey ? [colour("paper"), colour("ink")] : mark.ramp;
    const cells = mark.values.flatMap((row, i) => row.map((level, j) => svg("rect", {
      x: x0 + j * width, y: y0 - (i + 1) * height, width, height,
      style: `fill:${level < 0 ? "none" : shade(ramp, level / 99)}`,
    })));
    return svg("g", { "shape-rendering": "crispEdges" }, ...cells);
  },
};

function pixels(steps, { width, height }) {
  const path = [];
  for (let i = 0, x = 0, y = 0; i < steps.length; i += 2) {
    x += steps[i];
    y += steps[i + 1];
    path.push([(x / UNIT) * width, (1 - y / UNIT) * height]);
  }
  return path;
}

// ---- Panels

const tickWidth = (axis, em) => widest(axis.ticks.map(([, text]) => text), 0.86 * em);
const label = (text, x, y, anchor = "middle", turn = 0, kind = "tw-tick") =>
  svg("text", { class: kind, "text-anchor": anchor, transform: `translate(${x},${y}) rotate(${turn})` }, text);

// Keep every n-th tick, for the smallest n that gives each the room it needs.
function thinned({ ticks }, length, room) {
  const gap = Math.min(...ticks.slice(1).map(([at], i) => at - ticks[i][0]));
  const n = Math.max(1, Math.ceil(room / ((Math.max(gap, 1) / UNIT) * length)));
  const anchor = Math.max(0, ticks.findIndex(([, text]) => text === "0" || text === "1"));
  return ticks.filter((_, i) => (i - anchor) % n === 0);
}

// The margins and the plotting area of a panel that may take `outer` by `limit` pixels.
function measure({ frame, marks }, outer, limit, em) {
  const key = marks.find((mark) => mark.key)?.key;
  const box = { em, outer, key, left: 2, right: 2, top: 0.6 * em, bottom: 2 };
  if (frame.axes) {
    box.left = Math.max(tickWidth(frame.y, em), 1.6 * em) + (frame.y.label ? 1.9 : 0.7) * em;
    box.right = key ? tickWidth(key, em) + (key.label ? 3.3 : 2) * em : 0.9 * em;
    const need = (tickWidth(frame.x, em) + 0.3 * em) * frame.x.ticks.length;
    box.slant = frame.x.named && need > outer - box.left - box.right;
    box.bottom = (frame.x.label ? 2.9 : 1.6) * em + (box.slant ? 0.62 * tickWidth(frame.x, em) : 0);
  }
  const across = Math.max(outer - box.left - box.right, 2 * em);
  const down = Math.max(limit - box.top - box.bottom, 4 * em);
  box.height = Math.min(down, frame.aspect ? across / frame.aspect : Math.max(0.8 * across, 10 * em));
  box.width = Math.min(across, box.height * (frame.aspect ?? 2.3));
  box.left += (across - box.width) / 2;
  box.zoom = Math.min(Math.max(em / 14, 0.8), 1.6) * (box.width < 18 * em ? 0.85 : 1);
  box.dot = box.zoom * Math.min(Math.max(box.width / (28 * em), 0.75), 1.05);
  return box;
}

function axes({ frame, marks }, { width, height, em, slant, key, bottom }) {
  const [behind, front, rules] = [[], [], []];
  const grid = !frame.aspect && !key;
  const room = slant ? 1.3 * em : frame.x.named ? 0 : tickWidth(frame.x, em) + 0.6 * em;
  for (const [at, text] of thinned(frame.x, width, room)) {
    const x = (at / UNIT) * width;
    rules.push([[x, height + 4], [x, grid && !frame.x.named ? 0 : height]]);
    front.push(label(text, x, height + 0.95 * em, slant ? "end" : "middle", slant ? -38 : 0));
  }
  for (const [at, text] of thinned(frame.y, height, (frame.y.named ? 0.7 : 1.3) * em)) {
    const y = (1 - at / UNIT) * height;
    rules.push([[-4, y], [grid && !frame.y.named ? width : 0, y]]);
    front.push(label(text, -0.45 * em, y, "end"));
  }
  behind.push(svg("path", { class: "tw-grid", d: rules.map(trace).join("") }));
  const aside = Math.max(tickWidth(frame.y, em), 1.6 * em) + 1.15 * em;
  front.push(
    svg("rect", { class: "tw-frame", width, height }),
    label(frame.x.label, width / 2, height + bottom - 0.75 * em, "middle", 0, "tw-axis"),
    label(frame.y.label, -aside, height / 2, "middle", -90, "tw-axis"),
  );
  if (key) {
    const values = Array.from({ length: 34 }, (_, i) => [3 * i]);
    const corners = [[width + 0.6 * em, height], [width + 1.4 * em, 0]];
    front.push(
      MARKS.heat({ ...marks.find((mark) => mark.key), values }, [corners]),
      ...thinned(key, height, 1.3 * em).map(([at, text]) =>
        label(text, width + 1.7 * em, (1 - at / UNIT) * height, "start")),
      label(key.label, width + tickWidth(key, em) + 2.5 * em, height / 2, "middle", -90, "tw-axis"),
    );
  }
  return [behind, front];
}

function drawPanel(panel, box) {
  const { width, height } = box;
  const layer = (kind) => panel.marks.filter((mark) => mark.kind === kind).map((mark) =>
    MARKS[kind](mark, mark.paths.map((steps) => pixels(steps, box)), box));
  const [behind, front] = panel.frame.axes ? axes(panel, box) : [[], []];
  const clipped = svg("svg", { class: "tw-clip", width, height }, ...LAYERS.slice(0, 5).flatMap(layer));
  const group = { transform: `translate(${box.left},${box.top})` };
  return svg("g", group, ...behind, clipped, ...front, ...LAYERS.slice(5).flatMap(layer));
}

function legend(panels) {
  const entries = new Map();
  for (const mark of panels.flatMap((panel) => panel.marks))
    if (mark.label && mark.paths.length && !entries.has(mark.label)) entries.set(mark.label, mark);
  return [...entries].map(([text, mark]) => {
    const sample = { ...mark, size: [mark.hollow ? 1.5 : 1.1], opacity: Math.max(mark.opacity, 0.3) };
    const block = [[4, 2], [22, 2], [22, 14], [4, 14]];
    const path = { points: [[13, 8]], fill: block, bars: block }[mark.kind] ?? [[1, 8], [25, 8]];
    const viewBox = mark.kind === "points" ? "5 0 16 16" : "0 0 26 16";
    const swatch = MARKS[mark.kind](sample, [path], { zoom: 1, dot: 1 });
    return html("span", {}, svg("svg", { viewBox, "aria-hidden": "true" }, swatch), text);
  });
}

const readouts = (pairs) =>
  pairs.map(([name, value]) => html("span", {}, name + " ", html("b", {}, value)));

function unpack({ pool, scenes }, index) {
  const [panels, shared, warnings, columns] = scenes[index];
  const get = (positions) => positions.map((i) => pool[i]);
  return {
    panels: panels.map(([frame, marks, own]) => ({ frame: pool[frame], marks: get(marks), readouts: get(own) })),
    readouts: get(shared),
    warnings: pool[warnings],
    columns,
  };
}

// ---- Controls. Each returns its element and a function that shows a position.

let groups = 0;

function slider({ kind, label, texts }, move) {
  const input = html("input", {
    type: "range", min: 0, max: texts.length - 1, "aria-label": label,
    oninput: () => (stop(), move(input.valueAsNumber)),
  });
  const value = html("b", { style: `min-width:${Math.max(...texts.map((t) => t.length))}ch` });
  const node = html("div", { class: "tw-slider" }, html("label", {}, html("span", {}, label), input, value));
  const play = button("Play", () => (timer ? stop() : start()));
  let timer;
  function stop() {
    timer = clearInterval(timer);
    play.textContent = "Play";
  }
  function start() {
    if (input.valueAsNumber === texts.length - 1) move(0);
    play.textContent = "Pause";
    timer = setInterval(() => {
      move(Math.min(input.valueAsNumber + 1, texts.length - 1));
      if (input.valueAsNumber === texts.length - 1 || !node.isConnected) stop();
    }, Math.min(800, 10000 / texts.length));
  }
  if (kind === "steps") node.append(play);
  const show = (i) => {
    input.value = i;
    input.setAttribute("aria-valuetext", (value.textContent = texts[i]));
  };
  return { node, show, stop };
}

function choice({ label, texts }, move) {
  if (texts.length > 4 || texts.join("").length > 44) {
    const options = texts.map((text) => html("option", {}, text));
    const select = html("select", { "aria-label": label, onchange: () => move(select.selectedIndex) }, ...options);
    const node = html("label", {}, html("span", {}, label), select);
    return { node, show: (i) => (select.selectedIndex = i) };
  }
  const name = `tw-${++groups}-${Math.random()}`; // each widget loads its own copy of this module
  const inputs = texts.map((_, i) => html("input", { type: "radio", name, onchange: () => move(i) }));
  const node = html("div", { class: "tw-choice", role: "radiogroup", "aria-label": label },
    html("span", {}, label), ...inputs.map((input, i) => html("label", {}, input, texts[i])));
  return { node, show: (i) => (inputs[i].checked = true) };
}

function toggle({ label }, move) {
  const input = html("input", { type: "checkbox", onchange: () => move(Number(input.checked)) });
  return { node: html("label", {}, input, html("span", {}, label)), show: (i) => (input.checked = i > 0) };
}

const CONTROLS = { slider, steps: slider, choice, toggle };

// ---- The figure. It calls `changed` when a control moves, and draws what `show` is given.

class Figure {
  constructor(root, description, changed) {
    Object.assign(this, { root, description, changed, views: [] });
    this.positions = description.controls.map((control) => control.start);
    this.controls = description.controls.map((control, k) =>
      CONTROLS[control.kind](control, (i) => this.set(this.positions.with(k, i))));
    this.panels = html("div", { class: "tw-panels" });
    this.warning = html("div", { class: "tw-warning", role: "status" });
    this.legend = html("div", { class: "tw-legend" });
    this.readouts = html("div", { class: "tw-readouts", "aria-live": "polite" });
    this.tools = html("div", { class: "tw-tools" });
    this.probes = ["--twinlib-panel-height, 26em", "--twinlib-height, 0"].map((height) =>
      html("div", { class: "tw-probe", style: `height:var(${height})` }));

    if (this.controls.length || description.points) this.tools.append(button("Reset", () => this.reset()));
    const full = button("Full screen", () =>
      document.fullscreenElement ? document.exitFullscreen() : root.requestFullscreen());
    if (document.fullscreenEnabled) this.tools.append(full);
    root.addEventListener("fullscreenchange", () => {
      full.textContent = document.fullscreenElement ? "Leave full screen" : "Full screen";
      this.draw(true);
    });
    // JupyterLab and reveal.js take the arrow keys and the space bar for themselves.
    root.addEventListener("keydown", (event) => {
      const keys = event.target.matches("button, summary") ? /^( |Enter)$/ : /^(Arrow.*|Home|End| |Enter)$/;
      if (keys.test(event.key)) event.stopPropagation();
    });
    root.dataset.preventSwipe = root.dataset.lmSuppressShortcuts = "true";
    root.replaceChildren(
      html("div", { class: "tw-controls" }, ...this.controls.map((control) => control.node)),
      html("div", { class: "tw-stage" }, this.panels, this.warning, ...this.probes),
      this.legend, this.readouts, this.tools,
      html("figcaption", {}, ...(description.caption ? [description.caption] : [])),
    );
    this.controls.forEach((control, k) => control.show(this.positions[k]));
    this.observer = new ResizeObserver(() => requestAnimationFrame(() => this.draw(true)));
    this.probes.forEach((probe) => this.observer.observe(probe));
  }

  set(positions) {
    this.positions = positions;
    this.controls.forEach((control, k) => control.show(positions[k]));
    this.changed();
  }

  reset() {
    this.controls.forEach((control) => control.stop?.());
    this.editor?.reset();
    this.set(this.description.controls.map((control) => control.start));
  }

  show(scene) {
    this.scene = scene;
    this.warn(scene.warnings);
    this.draw();
  }

  // Except on a phone, warnings lie over the picture, so that nothing moves when one appears.
  warn(messages) {
    const text = messages.join(" ");
    if (text === this.warned) return;
    this.warned = text;
    const [, first, rest] = text.match(/^(.{60,}?\.)\s+(.{60,})$/s) ?? [];
    const note = rest ? html("details", {}, html("summary", {}, first), rest) : html("div", {}, text);
    this.warning.replaceChildren(...(text ? [note] : []));
  }

  draw(resized = false) {
    const { scene, root } = this;
    if (!scene) return;
    const alone = scene.panels.length === 1;
    while (this.views.length > scene.panels.length) this.views.pop().node.remove();
    while (this.views.length < scene.panels.length) {
      const view = { title: html("div", { class: "tw-title" }), picture: svg("svg"), readouts: html("div", { class: "tw-readouts" }) };
      view.node = html("div", { class: "tw-panel" }, view.title, view.picture, view.readouts);
      this.editor?.attach(view);
      this.views.push(view);
      this.panels.append(view.node);
    }
    scene.panels.forEach((panel, i) => {
      const { title, picture, readouts: own } = Object.assign(this.views[i], { frame: panel.frame });
      title.textContent = panel.frame.title;
      own.replaceChildren(...readouts(alone ? [] : panel.readouts));
      fill(picture, i ? { "aria-hidden": "true" } : { role: "img", "aria-label": this.description.alt }, []);
    });
    this.legend.replaceChildren(...legend(scene.panels));
    this.readouts.replaceChildren(...readouts([...(alone ? scene.panels[0].readouts : []), ...scene.readouts]));

    // Sizes are offset sizes, which ignore the scaling that reveal.js applies. Hidden, they are 0.
    const em = parseFloat(getComputedStyle(root).fontSize) || 14;
    const width = this.probes[0].offsetWidth || 48 * em;
    const [most, total] = this.probes.map((probe) => probe.offsetHeight);
    const bare = scene.panels.filter((panel) => !panel.frame.axes).length / scene.panels.length;
    const least = bare === 1 ? 6 : total || bare > 0.5 ? 10 : 14; // a panel's least width, in em
    let columns = Math.max(1, Math.min(scene.columns, Math.floor(width / (least * em))));
    const rows = Math.ceil(scene.panels.length / columns);
    columns = Math.ceil(scene.panels.length / rows);
    this.panels.style.gridTemplateColumns = `repeat(${columns}, minmax(0, 1fr))`;

    // Text below the panels may grow but never shrinks, so the page does not bounce.
    const texts = [this.legend, this.readouts, ...this.views.map((view) => view.readouts)];
    if (resized) texts.forEach((node) => (node.style.minHeight = ""));
    const heights = texts.map((node) => node.offsetHeight);
    texts.forEach((node, i) => (node.style.minHeight = `${heights[i]}px`));

    let limit = most || 26 * em;
    if (total) {
      this.views.forEach((view) => (view.picture.style.height = "0"));
      const used = [...root.children].reduce((sum, child) => sum + child.offsetHeight, 2 * em);
      limit = Math.max((total - used) / rows, 8 * em);
    }
    const outer = (width - 0.6 * em * (columns - 1)) / columns;
    const boxes = scene.panels.map((panel) => measure(panel, outer, limit, em));
    scene.panels.forEach((panel, i) => {
      const view = this.views[i];
      const box = (view.box = boxes[i]);
      // A chart takes the height of a neighbour whose shape is fixed, so that their axes line up.
      const fixed = boxes.find((_, j) =>
        scene.panels[j].frame.aspect && Math.floor(j / columns) === Math.floor(i / columns));
      if (!panel.frame.aspect && fixed?.height > 0.7 * box.height)
        box.height = Math.min(fixed.height, Math.max(box.height, limit - box.top - box.bottom));
      const height = box.top + box.height + box.bottom;
      view.picture.setAttribute("viewBox", `0 0 ${outer} ${height}`);
      view.picture.style.height = `${height}px`;
      view.picture.classList.toggle("tw-editable", Boolean(this.editor && panel.frame.limits));
      view.picture.replaceChildren(drawPanel(panel, box));
    });
  }
}

// ---- Editing points, in Jupyter. A point is [x₁, x₂, class number].

class Editor {
  constructor(figure) {
    this.figure = figure;
    const tools = ["move points", ...figure.description.classes.map((name) => `add ${name}`), "remove points"];
    this.tool = html("select", { "aria-label": "What the pointer does" }, ...tools.map((t) => html("option", {}, t)));
    figure.tools.prepend(html("label", {}, "Drag or click to", this.tool));
    this.reset();
  }

  reset() {
    this.points = structuredClone(this.figure.description.points);
  }

  attach(view) {
    const locate = (event) => {
      const { box, frame } = view;
      const p = new DOMPoint(event.clientX, event.clientY).matrixTransform(view.picture.getScreenCTM().inverse());
      const t = [(p.x - box.left) / box.width, 1 - (p.y - box.top) / box.height];
      const at = frame.limits.map(([low, high], k) => low + Math.min(Math.max(t[k], 0), 1) * (high - low));
      const scale = frame.limits.map(([low, high], k) => [box.width, box.height][k] / (high - low));
      const gaps = this.points.map(([x, y]) => Math.hypot((x - at[0]) * scale[0], (y - at[1]) * scale[1]));
      const nearest = gaps.reduce((best, gap, i) => (gap < gaps[best] ? i : best), 0);
      const inside = t.every((s) => s >= 0 && s <= 1);
      return { at, inside, near: gaps[nearest] < box.em ? nearest : -1 };
    };
    let held = -1;
    fill(view.picture, {
      onpointerdown: (event) => {
        if (!view.frame.limits || event.button) return;
        const { at, inside, near } = locate(event);
        const [tool, remove] = [this.tool.selectedIndex, this.tool.length - 1];
        if (near >= 0 && tool !== remove) held = near;
        else if (near >= 0) this.points.splice(near, 1);
        else if (inside && tool > 0 && tool < remove) held = this.points.push([...at, tool - 1]) - 1;
        else return;
        event.preventDefault();
        view.picture.setPointerCapture(event.pointerId);
        this.figure.changed();
      },
      onpointermove: (event) => {
        if (!view.frame.limits) return;
        const { at, near } = locate(event);
        view.picture.style.cursor = held >= 0 ? "grabbing" : near >= 0 ? "grab" : this.tool.selectedIndex ? "crosshair" : "";
        if (held < 0) return;
        this.points[held].splice(0, 2, ...at);
        this.figure.changed();
      },
      onlostpointercapture: () => (held = -1),
    }, []);
  }
}

// ---- In Jupyter: one request at a time. Moves made meanwhile collapse into the latest.

function render({ model, el }) {
  const root = el.appendChild(html("figure", { class: "twinlib-explorer mathjax_ignore" }));
  let waiting = null;
  let stale = false;
  const figure = new Figure(root, model.get("description"), ask);
  if (figure.description.points) figure.editor = new Editor(figure);

  function ask() {
    stale = waiting !== null;
    if (stale) return;
    waiting = Math.random();
    root.setAttribute("aria-busy", "true");
    const points = structuredClone(figure.editor?.points ?? []);
    model.set("request", { id: waiting, positions: figure.positions, points });
    model.save_changes();
  }

  function receive() {
    const reply = model.get("reply");
    if (reply.id !== waiting && waiting !== null) return;
    if (waiting === null && reply.id) {
      // A second view of the widget, or a reloaded page: take up the settings of the reply.
      const { positions, points } = model.get("request");
      figure.positions = positions;
      figure.controls.forEach((control, k) => control.show(positions[k]));
      if (figure.editor) figure.editor.points = structuredClone(points);
    }
    waiting = null;
    root.removeAttribute("aria-busy");
    root.classList.toggle("tw-failed", Boolean(reply.error));
    if (reply.error) figure.warn([reply.error]);
    else figure.show(unpack(reply, 0));
    if (stale) ask();
  }

  model.on("change:reply", receive);
  receive();
  return () => {
    model.off("change:reply", receive);
    figure.observer.disconnect();
  };
}

// ---- On a page: every scene is already there. A link holds the settings as ?name=2-0-1.

function mount(root, data) {
  const sizes = data.controls.map((control) => control.texts.length);
  const figure = new Figure(root, data, () =>
    figure.show(unpack(data, figure.positions.reduce((index, i, k) => index * sizes[k] + i, 0))));

  const field = html("input", { type: "text", readonly: "", "aria-label": "Link to this figure" });
  const copy = button("Copy link", async () => {
    const url = new URL(location.href);
    url.search = new URLSearchParams({ [data.name]: figure.positions.join("-") });
    if (!root.closest(".reveal")) url.hash = root.id; // in a deck the hash names the slide
    try {
      await navigator.clipboard.writeText(url.href);
      copy.textContent = "Copied";
      setTimeout(() => (copy.textContent = "Copy link"), 1500);
    } catch {
      field.value = url.href; // no clipboard here, so offer the link to copy by hand
      copy.after(field);
      field.select();
    }
  });
  if (sizes.length) figure.tools.append(copy);

  const asked = new URLSearchParams(location.search).get(data.name)?.split("-").map(Number) ?? [];
  const valid = asked.length === sizes.length && asked.every((i, k) => Number.isInteger(i) && i < sizes[k]);
  figure.set(valid ? asked : figure.positions);
}

function mountAll() {
  if (document.readyState === "loading") return addEventListener("DOMContentLoaded", mountAll);
  for (const script of document.querySelectorAll('.twinlib-explorer > script[type="application/json"]'))
    mount(script.parentElement, JSON.parse(script.textContent));
  // The figures, and then the typeset maths, push the target of a link down the page.
  const target = document.getElementById(location.hash.slice(1));
  if (target?.matches(".twinlib-explorer")) {
    const scroll = () => target.scrollIntoView({ block: "center", behavior: "instant" });
    scroll();
    addEventListener("load", () => Promise.resolve(window.MathJax?.startup?.promise).then(scroll));
  }
}

export default { render };
