// Looks for words in every section of the book. search-data.js has the pages' HTML, as `bookPages`.
(() => {
  const mostResults = 40;

  function sectionsOf(address, html) {
    const page = new DOMParser().parseFromString(html, 'text/html');
    const title = page.querySelector('.title')?.textContent.trim();
    const contents = page.querySelector('.contents');
    if (!title || !contents) return [];
    // A search must not give a hint away. The other parts only repeat what is elsewhere.
    const unwanted = 'details, .subpages, .neighbours, .memberdecls, .directory, .ttc, .permalink';
    for (const part of contents.querySelectorAll(unwanted)) part.remove();

    const sections = [{address, title, heading: '', text: ''}];
    let anchor = '';
    const walk = (node) => {
      if (node.nodeType === Node.TEXT_NODE) sections.at(-1).text += node.data;
      if (node.nodeType !== Node.ELEMENT_NODE) return;
      if (node.matches('a[id]')) anchor = node.id;
      if (node.matches('h1, h2:not(.groupheader), h3')) {
        const id = node.querySelector('a[id]')?.id ?? anchor;
        sections.push({address: `${address}#${id}`, title, heading: node.textContent.trim(), text: ''});
        return;
      }
      node.childNodes.forEach(walk);
      if (node.matches('td, th, div, p, li')) sections.at(-1).text += ' ';
    };
    walk(contents);
    for (const section of sections) section.text = section.text.replace(/\s+/g, ' ');
    return sections;
  }

  // A number must stand by itself, so that -5 does not find -52.
  function patternOf(word) {
    const escaped = word.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');
    return new RegExp(/^-?\d+$/.test(word) ? `(?<![\\w.,])${escaped}(?!\\w|[.,]\\d)` : escaped, 'gi');
  }

  // Headings count most, and lessons come before code. A page's title counts for all its sections.
  function score(section, patterns) {
    const count = (text, pattern) => text.match(pattern)?.length ?? 0;
    const points = patterns.map((pattern) =>
      (count(section.heading || section.title, pattern) > 0 ? 10 : 0) +
      Math.min(count(section.text, pattern), 5) + (count(section.title, pattern) > 0 ? 0.5 : 0));
    const total = points.reduce((sum, more) => sum + more);
    const isProse = /^(index|docs-|chapters-)/.test(section.address) && !/\.\w+$/.test(section.title);
    return {section, has: points.map(Boolean), points: isProse ? total * 2 : total};
  }

  function element(name, properties, ...children) {
    const made = Object.assign(document.createElement(name), properties);
    made.append(...children);
    return made;
  }

  function result({address, title, heading, text}, patterns) {
    const link = element('a', {href: address}, heading ? `${title} › ${heading}` : title);
    const match = patterns.flatMap((pattern) => [...text.matchAll(pattern)])[0];
    const [at, end] = match ? [match.index, match.index + match[0].length] : [];
    const excerpt = !match ? [text.slice(0, 160)] : [
      at > 70 ? '…' : '', text.slice(Math.max(at - 70, 0), at),
      element('mark', {}, text.slice(at, end)), text.slice(end, end + 110),
    ];
    return element('li', {}, link, element('p', {}, ...excerpt, '…'));
  }

  const query = new URLSearchParams(location.search).get('q') ?? '';
  document.querySelector('#book-search input').value = query;
  // A pasted message has punctuation between its words, and may have a typographic minus.
  const words = query.normalize('NFKC').replace(/[−–]/g, '-').split(/[\s()"“”`,;=?]+/)
    .map((word) => word.replace(/[.:!]+$/, '')).filter(Boolean);
  const patterns = words.map(patternOf);
  if (patterns.length === 0) return;

  const scored = Object.entries(bookPages)
    .filter(([address]) => address !== 'search.html')
    .flatMap(([address, html]) => sectionsOf(address, html))
    .map((section) => score(section, patterns));
  // If no section has all the words, the rare ones matter most.
  const rarity = words.map((_, i) => 1 / scored.filter(({has}) => has[i]).length);
  const cover = ({has}) => has.reduce((sum, is, i) => (is ? sum + rarity[i] : sum), 0);
  const best = Math.max(...scored.map(cover));
  const found = scored.filter((entry) => best > 0 && cover(entry) === best)
    .sort((a, b) => b.points - a.points);
  const most = found[0]?.has.filter(Boolean).length;
  const count = found.length === 1 ? '1 section has' : `${found.length || 'No'} sections have`;
  const part = most < words.length ? `${most} of the ${words.length} words in ` : '';
  const cut = found.length > mostResults ? ` These are the best ${mostResults}.` : '';
  document.querySelector('.textblock').replaceChildren(
    element('p', {}, `${count} ${part}“${query}”.${cut}`),
    element('ul', {className: 'results'},
      ...found.slice(0, mostResults).map(({section}) => result(section, patterns))));
})();
