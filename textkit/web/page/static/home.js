// The first screen: a post pasted there is ruled on at once.

export function setUpHome(home, check, show) {
  const box = home.querySelector("textarea");

  function handOver() {
    const text = check.querySelector('text-source[name="text"]');
    show(check);
    check.querySelector("button.next").click();
    text.value = box.value;
    box.value = "";
    text.dispatchEvent(new Event("input", { bubbles: true }));
    text.closest("form").querySelector("button.primary").click();
  }

  // A phone's keyboard may paste without a paste event, so a long insertion counts as one.
  let length = 0;
  box.addEventListener("input", (event) => {
    if (box.value.trim() && (event.inputType === "insertFromPaste" || box.value.length - length > 20)) handOver();
    length = box.value.length;
  });
  home.querySelector("form").addEventListener("submit", (event) => {
    event.preventDefault();
    handOver();
  });
}
