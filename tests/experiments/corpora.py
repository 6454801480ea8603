from samehand.simulation.synthetic import synthetic_scan


def write_corpus(folder, writers=4, pages=3, characters=40):
    for writer in range(writers):
        (folder / f"w{writer}").mkdir(parents=True)
        for page in range(pages):
            (folder / f"w{writer}" / f"p{page}.png").write_bytes(
                synthetic_scan(writer, page, characters).data
            )
    return folder


def write_table(folder, **columns):
    """Each column is a function of the writer's and the page's number."""
    rows = [["file", *columns]]
    for path in sorted(folder.glob("w*/p*.png")):
        numbers = int(path.parent.name[1:]), int(path.stem[1:])
        rows.append(
            [f"{path.parent.name}/{path.name}", *(str(value(*numbers)) for value in columns.values())]
        )
    (folder / "pages.tsv").write_text("".join("\t".join(row) + "\n" for row in rows))
