const languages = ["hiveql", "hive", "hql", "sql"];

/** How Markdown generators mark a fenced block's language: on the code, the pre or a wrapper around it. */
const markedBlocks = languages
  .flatMap((name) => [
    `.language-${name}`,
    `.lang-${name}`,
    `.highlight-${name}`,
    `[data-language="${name}"]`,
    `pre.${name}`,
  ])
  .join();

/** Wraps each code block that the selector finds in a <hive-lab>. They share one warehouse, as an article's steps do. */
export function upgradeCodeBlocks(selector: string, warehouse: string): void {
  for (const found of document.querySelectorAll(selector || markedBlocks)) {
    const block = found.closest("pre") ?? found;
    if (block.closest("hive-lab") || !(block.matches("pre") || block.querySelector("pre"))) continue;
    const lab = document.createElement("hive-lab");
    lab.setAttribute("warehouse", warehouse);
    block.replaceWith(lab);
    lab.append(block);
  }
}
