// @ts-check
// Tells a browser that is too old so. The document holds this inline, in syntax that old browsers can read.

(function () {
  const styles = ["selector(:has(a))", "selector(&)", "(grid-template-columns: subgrid)"];
  const hasStyles = typeof CSS !== "undefined" && CSS.supports(styles.join(" and "));
  if (hasStyles && "toSpliced" in Array.prototype && "ariaBusy" in document.body) return;
  const notice = document.createElement("p");
  notice.className = "old-browser";
  notice.setAttribute("role", "alert");
  notice.textContent = "This browser is too old for Ensemble Lab, so parts of the page may not work. It needs " +
    "Safari 16.5 (iOS 16.5 on an iPhone), Chrome or Edge 117, Firefox 121, or a later version.";
  document.body.insertBefore(notice, document.body.firstChild);
})();
