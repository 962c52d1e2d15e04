// Explorers. Every frame was computed at build time; nothing is worked out here.
function explorer(root) {
  const table = root.querySelector("script, template");
  const { ticks, pictures, readouts } = JSON.parse((table.content ?? table).textContent);
  const sliders = all("input", root);
  root.addEventListener("input", () => {
    // The frames are in one list, in which the last slider varies fastest.
    const frame = sliders.reduce((index, slider, at) => index * ticks[at].length + slider.valueAsNumber, 0);
    root.querySelector(".pg-marks").innerHTML = pictures[frame];
    all("dd", root).forEach((readout, at) => (readout.textContent = readouts[frame][at]));
    sliders.forEach((slider, at) => {
      slider.ariaValueText = slider.nextElementSibling.textContent = ticks[at][slider.value];
    });
  });
  for (const button of all("button", root)) button.onclick = () => stepOn(button.previousElementSibling.control, root);
  for (const control of all("input, button", root)) control.disabled = false;
}

function stepOn(slider, root) {
  slider.value = (slider.valueAsNumber + 1) % (Number(slider.max) + 1);
  slider.dispatchEvent(new Event("input", { bubbles: true }));
  if (matchMedia("(prefers-reduced-motion)").matches) return;
  root.querySelector(".pg-marks").animate({ clipPath: ["inset(0 100% 0 0) view-box", "inset(0) view-box"] }, 900);
}

onEachPage(() => all(".pg-explorer").forEach(explorer));
