// In the oldest syntax, since it must run where nothing else does.
(function () {
  var needed = [Object.hasOwn, window.customElements, Element.prototype.replaceChildren, window.HTMLDialogElement];
  for (var place = 0; place < needed.length; place++) {
    if (!needed[place]) document.documentElement.className = "too-old";
  }
})();
