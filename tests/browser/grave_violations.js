// Runs the rules of axe whose violations are serious or critical, or else only the rules named.
async (named) => {
  const isGrave = (rule) => ["serious", "critical"].includes(rule.impact);
  const skipped = axe._audit.rules.filter((rule) => (named ? !named.includes(rule.id) : !isGrave(rule)));
  const rules = Object.fromEntries(skipped.map((rule) => [rule.id, { enabled: false }]));
  const { violations, passes } = await axe.run({ rules, resultTypes: ["violations"] });
  if (!passes.some((rule) => rule.id === "color-contrast")) return ["contrast was not tested"];
  return violations.map(({ id, nodes: [first] }) => [id, first.target, first.failureSummary]);
};
