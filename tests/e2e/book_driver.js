// Added to a lesson by book_test.cpp. It writes what a reader would find into the page's title.
addEventListener('load', () => {
  const content = document.getElementById('doc-content');
  const figure = document.querySelector('img.figure');
  const facts = {
    // The browser gives the keys to the window, and restores only the window's place on Back.
    windowScrolls: document.scrollingElement.scrollHeight > 3 * innerHeight,
    boxScrolls: content.scrollHeight > content.clientHeight,
    textShare: document.querySelector('.textblock').offsetWidth / innerWidth,
  };
  // Doxygen's own script would now jump to the anchor in the address.
  scrollTo(0, 2000);
  dispatchEvent(new Event('resize'));
  facts.place = scrollY;
  document.querySelector('button.enlarge').click();
  facts.figureShare = figure.offsetWidth / innerWidth;
  facts.overflows = document.scrollingElement.scrollWidth > innerWidth;
  document.title = JSON.stringify(facts);
});
