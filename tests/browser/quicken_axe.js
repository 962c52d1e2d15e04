// Spares axe two costs that decide nothing. It would parse each colour anew for every element,
// and copy the HTML of every element that passes.
() => {
  const { Color } = axe.commons.color;
  const parse = Color.prototype.parseString;
  const parsed = new Map();
  Color.prototype.parseString = function (text) {
    if (!parsed.has(text)) parsed.set(text, parse.call(new Color(), text));
    const { r, g, b, alpha } = parsed.get(text);
    return Object.assign(this, { r, g, b, alpha });
  };
  axe.configure({ noHtml: true });
};
