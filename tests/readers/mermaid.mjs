// Parses and draws a file with Mermaid, and leaves the picture beside it.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { withPage } from "./browser.mjs";

const file = process.argv[2];
await withPage(async (page) => {
  await page.addScriptTag({ path: createRequire(import.meta.url).resolve("mermaid/dist/mermaid.min.js") });
  const picture = await page.evaluate(async (source) => {
    // The limit of Mermaid 11, which many sites still use.
    mermaid.initialize({ maxEdges: 500 });
    await mermaid.parse(source);
    document.body.innerHTML = (await mermaid.render("picture", source)).svg;
    const labels = [...document.querySelectorAll("text, foreignObject")];
    // A loop is drawn in three pieces, of which one has the label.
    const arrows = [...document.querySelectorAll("g.edgeLabel")].filter((label) => label.textContent);
    return { arrows: arrows.length, text: labels.map((label) => label.textContent).join("\n") };
  }, readFileSync(file, "utf8"));
  await page.locator("#picture").screenshot({ path: `${file}.png` });
  return picture;
});
