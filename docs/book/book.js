// Runs at the end of every page.
(() => {
  // book.css gives some pages a layout of their own.
  const page = location.pathname.split('/').pop().replace('.html', '');
  document.documentElement.dataset.page = page;
  document.getElementById('titlearea').append(document.getElementById('book-search'));
  const name = document.getElementById('projectname');
  name.replaceChildren(
    Object.assign(document.createElement('a'), {href: 'index.html', textContent: name.textContent}));

  // book.css does the layout. Doxygen's would also jump to the address's anchor after each Back.
  window.initResizable = () => {};

  // In a narrow window a figure's labels are too small. Enlarged, it scrolls sideways.
  for (const figure of document.querySelectorAll('img.figure')) {
    const frame = Object.assign(document.createElement('span'), {className: 'figure-frame'});
    const button = Object.assign(document.createElement('button'),
      {type: 'button', className: 'enlarge', textContent: 'Enlarge the figure'});
    figure.replaceWith(frame, button);
    frame.append(figure);
    button.onclick = () => {
      button.textContent = `${frame.classList.toggle('enlarged') ? 'Shrink' : 'Enlarge'} the figure`;
    };
    figure.onclick = () => button.offsetParent && button.click();
  }

  // Doxygen links names in code to common/, though a lesson's `check` or `launch` is its own.
  for (const link of document.querySelectorAll('.fragment a')) link.replaceWith(...link.childNodes);

  // The browser picks the shapes of Chinese characters by their language.
  for (const [heading, lang] of [['简体', 'zh-Hans'], ['繁體', 'zh-Hant']]) {
    for (const head of document.querySelectorAll('th')) {
      if (head.textContent.trim() !== heading) continue;
      for (const row of head.closest('table').rows) row.cells[head.cellIndex].lang = lang;
    }
  }

  // Only the search page pays for loading the whole book's text.
  if (page !== 'search') return;
  for (const src of ['search-data.js', 'search.js']) {
    document.body.append(Object.assign(document.createElement('script'), {src, async: false}));
  }
})();
