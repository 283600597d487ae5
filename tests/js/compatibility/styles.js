import { generate, parse, walk } from "css-tree";
import { data, isMissing } from "./support.js";

/** A browser that skips these loses only polish. */
const POLISH = [
  "accent-color",
  "align-content: start",
  "break-after: avoid",
  "overflow-anchor",
  "text-decoration: dotted",
  "overflow-wrap: anywhere",
  "overscroll-behavior",
  "scrollbar-width",
  "text-wrap",
  "touch-action",
  "cursor",
  "resize",
  "outline",
  "::selection",
  "::backdrop",
  "::marker",
  ":focus-visible",
];
/** An old browser skips these blocks whole, so the page must do without what is in them. */
const GUARDS = ["supports", "container"];
const VENDORS_OWN = /^:*-/;
const UNITS = [
  [/^dv/, "viewport_percentage_units_dynamic"],
  [/^sv/, "viewport_percentage_units_small"],
  [/^lv/, "viewport_percentage_units_large"],
  [/^cq/, "container_query_length_units"],
];
const { properties, selectors, types, "at-rules": atRules } = data.css;

/** What a stylesheet uses that the oldest browser lacks, each as `{line, feature}`. */
export function faultsOfStyles(text) {
  const faults = [];
  walk(parse(text, { positions: true, parseCustomProperty: true }), function (node) {
    if (node.type === "Atrule" && GUARDS.includes(node.name)) return walk.skip;
    const feature = missingIn(node, this);
    if (feature && !VENDORS_OWN.test(feature)) faults.push({ line: node.loc.start.line, feature });
  });
  return faults;
}

function missingIn(node, around) {
  const unlessPolish = (name, feature) => isMissing(feature) && !POLISH.includes(name) && name;
  switch (node.type) {
    case "Atrule":
      return unlessPolish(`@${node.name}`, atRules[node.name]);
    case "FeatureRange":
      return "a range in a media query";
    case "Rule":
      return around.rule && "nesting";
    case "Declaration":
      return !node.property.startsWith("container") && !hasPrefixedTwin(node, around.block) && unlessPolish(node.property, properties[node.property]);
    case "Identifier": {
      const property = around.declaration?.property;
      return !isMissing(properties[property]) && !POLISH.includes(property) && unlessPolish(`${property}: ${node.name}`, properties[property]?.[node.name]);
    }
    case "Function":
      return unlessPolish(`${node.name}()`, types[node.name] ?? Object.values(types).find((kind) => kind[node.name])?.[node.name]);
    case "Dimension":
      return unlessPolish(`the unit ${node.unit}`, types.length[UNITS.find(([start]) => start.test(node.unit))?.[1] ?? node.unit]);
    case "PseudoClassSelector":
    case "PseudoElementSelector": {
      const name = `${node.type === "PseudoClassSelector" ? ":" : "::"}${node.name}`;
      // One selector that is not understood takes the rest of its list with it.
      const alone = around.rule?.prelude.children.toArray().every((selector) => generate(selector).includes(name));
      return isMissing(selectors[node.name]) && !(alone && POLISH.includes(name)) && name;
    }
    default:
      return false;
  }
}

function hasPrefixedTwin({ property }, block) {
  return !isMissing(properties[property], "-webkit-") && block?.children.some((other) => other.property === `-webkit-${property}`);
}
