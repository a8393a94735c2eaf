async (scope) => {
  const dead = [];
  for (const explorer of scope.querySelectorAll(".twinlib-explorer")) {
    explorer.scrollIntoView({ behavior: "instant" });
    const drawing = async () => {
      do await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
      while (explorer.querySelector(".pg-card[aria-busy=true]")); // a playground fits in a worker
      return [...explorer.querySelectorAll("svg")].map((svg) => svg.innerHTML).join();
    };
    if (!(await drawing())) dead.push(`${explorer.id} draws nothing`);

    // A control is a list of moves, one to each of its settings.
    const set = (input, property, value) => () => {
      input[property] = value;
      for (const type of ["input", "change"]) input.dispatchEvent(new Event(type, { bubbles: true }));
    };
    // A checkbox may offer another slider, which must then change the drawing.
    const sliders = () => [...explorer.querySelectorAll("input[type=range]")].filter((input) => !input.closest("[hidden]"));
    const tick = (box) => async () => {
      const before = sliders();
      set(box, "checked", true)();
      await drawing();
      for (const slider of sliders()) if (!before.includes(slider)) set(slider, "value", slider.min)();
    };
    const controls = new Map();
    for (const input of explorer.querySelectorAll(".tw-controls :is(input, select)")) {
      if (input.closest("[hidden]")) continue;
      const name = input.type === "radio" ? input.name : input;
      const moves = controls.get(name) ?? [];
      controls.set(name, moves);
      moves.label = input.labels[0]?.textContent;
      if (input.type === "range") {
        const step = +input.step < 1 ? (input.max - input.min) / 4 : +input.step; // five stops of a smooth slider
        for (let v = +input.min; v <= +input.max; v += step || 1) moves.push(set(input, "value", v));
        moves.undo = set(input, "value", input.value);
      } else if (input.type === "checkbox") {
        moves.push(set(input, "checked", false), tick(input));
      } else if (input.type === "radio") {
        moves.push(set(input, "checked", true));
      } else if (input.options) {
        moves.push(...[...input.options].map((option) => set(input, "value", option.value)));
      }
    }
    const changes = async (moves) => {
      const seen = new Set();
      for (const move of [moves.at(-1), ...moves]) {
        await move();
        if (seen.add(await drawing()).size > 1) return true;
      }
      return false;
    };
    // One control may matter only at some setting of another, as gamma does with the kernel.
    const all = [...controls.values()].filter((moves) => moves.length);
    for (const moves of all) {
      let alive = await changes(moves);
      for (const other of all.filter((them) => them !== moves).flat()) {
        if (alive) break;
        await other();
        alive = await changes(moves);
      }
      moves.undo?.(); // at its end, a slider can leave a constant model that no other control moves
      if (!alive) dead.push(`${explorer.id}: ${moves.label}`);
    }
  }
  return dead;
}
