// A dialog in which to copy, download or paste text.
import { MorrisError } from "libmorris";
import { getButton, getContainer, getElement } from "./dom.js";

const dialog = getElement("dialog", HTMLDialogElement);
const textArea = getElement("dialog-text", HTMLTextAreaElement);
const errorText = getContainer("dialog-error");

/** Shows `text`. If `load` throws a library error, the dialog stays open and shows its message. */
export function editText(
  title: string,
  fileName: string,
  text: string,
  load: (text: string) => void,
): void {
  getContainer("dialog-title").textContent = title;
  textArea.value = text;
  errorText.textContent = "";
  getButton("dialog-close").onclick = () => dialog.close();
  getButton("dialog-download").onclick = () => {
    const href = `data:text/plain;charset=utf-8,${encodeURIComponent(textArea.value)}`;
    Object.assign(document.createElement("a"), { href, download: fileName }).click();
  };
  getButton("dialog-load").onclick = () => {
    try {
      load(textArea.value);
      dialog.close();
    } catch (error) {
      if (!(error instanceof MorrisError)) throw error;
      errorText.textContent = error.message;
    }
  };
  dialog.showModal();
  textArea.select();
}
