// Which keys are the player's, and which are left to the control that has the focus.

class Keys {
  /** `onKey` gets a name such as "ArrowLeft", "G" or "Shift+G", and says whether it used it. */
  constructor(onKey) {
    // A click leaves the focus on a control. Space should still play then, and press the control
    // only if the reader reached it with Tab.
    this.byPointer = false;
    document.onpointerdown = () => (this.byPointer = true);
    document.onkeydown = (event) => {
      if (event.key === "Tab") this.byPointer = false;
      if (!this.isForControl(event) && onKey(this.name(event))) event.preventDefault();
    };
  }

  isForControl({ key, target, ctrlKey, metaKey, altKey }) {
    if (ctrlKey || metaKey || altKey) return true; // the browser's own shortcuts
    if (key === "ArrowUp" || key === "ArrowDown") return target.matches("select, #losses *");
    if (this.byPointer) return false;
    if (key === " ") return target.matches("button, select");
    return key.length === 1 && target.id === "inspected"; // to type a square's name, such as G4
  }

  /** A key's name, such as "Shift+G". Only Shift changes a letter's name; Caps Lock does not. */
  name({ key, shiftKey }) {
    if (key === "=") return "+"; // the same key, without Shift
    return /^[a-z]$/i.test(key) ? (shiftKey ? "Shift+" : "") + key.toUpperCase() : key;
  }
}
