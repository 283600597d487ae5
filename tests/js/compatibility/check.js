// Lists what the pages' scripts and stylesheets use that the oldest supported Safari lacks.
import { relative } from "node:path";
import ts from "typescript";
import { faultsOfScripts } from "./scripts.js";
import { faultsOfStyles } from "./styles.js";
import { OLDEST } from "./support.js";

const { options, fileNames } = ts.parseJsonConfigFileContent(ts.readConfigFile("tsconfig.json", ts.sys.readFile).config, ts.sys, ".");
const faults = [
  ...faultsOfScripts(ts.createProgram(fileNames, options)),
  ...ts.sys.readDirectory("web", [".css"]).flatMap((file) => faultsOfStyles(ts.sys.readFile(file)).map((fault) => ({ file, ...fault }))),
];
for (const { file, line, feature } of faults) console.error(`${relative(".", file)}:${line}: Safari ${OLDEST} lacks ${feature}`);
process.exitCode = faults.length ? 1 : 0;
