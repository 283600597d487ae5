import ts from "typescript";
import { data, isMissing } from "./support.js";

/** What web/http/static/old-browsers.js supplies. */
const SUPPLIED = ["Array.at", "Array.findLast", "Array.findLastIndex", "HTMLDialogElement"];
/** A browser that skips these loses only polish, or lacks them only on some devices. */
const POLISH = ["focus(preventScroll)", "scrollIntoView(behavior)", "scrollTo(behavior)", "scrollBy(behavior)"];
const NEW_PATTERNS = /\(\?<[=!]|\/[a-z]*v[a-z]*$/;
const NEW_SELECTORS = /:(has\(|focus-visible|modal|popover-open|user-invalid)/;

const interfaces = { ...data.api, ...data.javascript.builtins };

/** What a program's own files use that the oldest browser lacks, each as `{file, line, feature}`. */
export function faultsOfScripts(program) {
  const checker = program.getTypeChecker();
  const files = program.getSourceFiles().filter((file) => !file.isDeclarationFile && !file.fileName.endsWith("old-browsers.js"));
  const ownNames = new Set(files.flatMap((file) => nodesOf(file).filter(ts.isDeclaration).filter((node) => !ts.isExpression(node)).map((node) => node.name?.text)));
  return files.flatMap((file) =>
    nodesOf(file).flatMap((node) => {
      const feature = missingSyntax(node) || missingName(node, checker, ownNames) || missingArgument(node, checker);
      const line = () => file.getLineAndCharacterOfPosition(node.getStart(file)).line + 1;
      return feature && !POLISH.includes(feature) ? [{ file: file.fileName, line: line(), feature }] : [];
    }),
  );
}

function nodesOf(node, found = []) {
  found.push(node);
  ts.forEachChild(node, (child) => void nodesOf(child, found));
  return found;
}

function missingSyntax(node) {
  if (ts.isClassStaticBlockDeclaration(node)) return "a static block";
  if (ts.isImportAttributes(node)) return "import attributes";
  if (ts.isRegularExpressionLiteral(node)) return NEW_PATTERNS.test(node.text) && "a lookbehind, or the flag v";
  if (ts.isStringLiteralLike(node) || ts.isTemplateLiteralToken(node)) return NEW_SELECTORS.exec(node.text)?.[0];
  return false;
}

function missingName(node, checker, ownNames) {
  if (!ts.isIdentifier(node) || isProbed(node)) return false;
  const name = node.text;
  const symbol = checker.getSymbolAtLocation(node);
  if (symbol) {
    const owners = builtIn(symbol).map(ownerOf);
    const features = owners.map((owner) => [owner, owner ? memberOf(owner, name) : (interfaces[name] ?? data.api.Window[name])]);
    return allMissing(name, features);
  }
  // A method of something untyped is judged by its name alone.
  const called = ts.isPropertyAccessExpression(node.parent) && node.parent.name === node && node.parent.parent.expression === node.parent && ts.isCallExpression(node.parent.parent);
  return called && !ownNames.has(name) && allMissing(name, Object.entries(interfaces).map(([owner, members]) => [owner, members[name]]));
}

/** `navigator.share?.(…)` and `if (navigator.share)` ask before they use. */
function isProbed(name) {
  const used = ts.isPropertyAccessExpression(name.parent) && name.parent.name === name ? name.parent : name;
  const tested = (node) => (ts.isIfStatement(node) ? node.expression : node.condition)?.getText().includes(used.getText());
  return Boolean((used.parent.questionDotToken && used.parent.expression === used) || ts.findAncestor(used, tested));
}

function allMissing(name, features) {
  const known = features.filter(([, feature]) => feature?.__compat);
  const lacks = ([owner, feature]) => isMissing(feature) && !SUPPLIED.includes(owner) && !SUPPLIED.includes(`${owner}.${name}`);
  return known.length > 0 && known.every(lacks) && [known[0][0], name].filter(Boolean).join(".");
}

const builtIn = (symbol) => (symbol.declarations ?? []).filter((each) => /\/lib\.[\w.]+\.d\.ts$/.test(each.getSourceFile().fileName));

/** The interface that declares a member, as MDN names it. A global has none. */
function ownerOf(declaration) {
  const owner = ts.findAncestor(declaration.parent, (node) => ts.isInterfaceDeclaration(node) || ts.isVariableDeclaration(node));
  return owner?.name.text.replace(/Constructor$|^Readonly/, "").replace(/^(ParentNode|ChildNode|HTMLOrSVGElement)$/, "HTMLElement") ?? "";
}

function memberOf(owner, name) {
  const members = owner === "HTMLElement" ? { ...data.api.Element, ...data.api.HTMLElement } : interfaces[owner];
  return members?.[name] ?? members?.[`${name}_static`];
}

/** An argument or an option may be newer than its function, as FormData's submitter is. */
function missingArgument(node, checker) {
  const declaration = ts.isCallOrNewExpression(node) && checker.getResolvedSignature(node)?.declaration;
  if (!declaration || !builtIn({ declarations: [declaration] }).length) return false;
  const owner = ownerOf(declaration);
  const name = declaration.name?.text ?? owner;
  const feature = memberOf(owner, name) ?? data.api[name];
  const given = (node.arguments ?? []).flatMap((argument, index) => [
    declaration.parameters[index]?.name.text,
    ...(ts.isObjectLiteralExpression(argument) ? argument.properties.map((each) => each.name?.text) : []),
  ]);
  const lacked = given.find((word) => [word, `${word}_parameter`, `options_${word}_parameter`].some((key) => isMissing(feature?.[key])));
  return lacked && lacked !== "options" && `${name}(${lacked})`;
}
