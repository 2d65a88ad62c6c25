// The cards, inside the page itself, so that the browser's own Print lays them out on its pages.

const STYLE = /<style>(.*?)<\/style>/s; // Users' text is escaped, so this can only be the cards' own.

/** Gives a function that shows a page of cards in `host`, where its styles and the workbench's cannot meet. */
export function createSheet(host) {
  const root = host.attachShadow({ mode: "open" });
  const styles = new CSSStyleSheet();
  const margins = new CSSStyleSheet();
  root.adoptedStyleSheets = [styles];
  document.adoptedStyleSheets.push(margins);

  return (page) => {
    styles.replaceSync(page.match(STYLE)[1]);
    // Only the document can set the paper's margins.
    const paper = [...styles.cssRules].filter((rule) => rule instanceof CSSPageRule);
    margins.replaceSync(paper.map((rule) => rule.cssText).join("\n"));
    root.replaceChildren(new DOMParser().parseFromString(page.replace(STYLE, ""), "text/html").body);
  };
}
