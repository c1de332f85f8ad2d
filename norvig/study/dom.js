// Small conveniences for building the page.

const byId = (id) => document.getElementById(id);

function element(tag, className = "", ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/** The names whose conditions hold, as a class attribute. */
const classes = (conditions) =>
  Object.keys(conditions).filter((name) => conditions[name]).join(" ");

/** Scroll a pane, and never the page, if that is needed to show a rectangle within it. */
function reveal(pane, { left, top, width, height }) {
  if (left < pane.scrollLeft || left + width > pane.scrollLeft + pane.clientWidth) {
    pane.scrollLeft = left - Math.max(0, pane.clientWidth - width) / 2;
  }
  if (top < pane.scrollTop || top + height > pane.scrollTop + pane.clientHeight) {
    pane.scrollTop = top - (pane.clientHeight - height) / 2;
  }
}
