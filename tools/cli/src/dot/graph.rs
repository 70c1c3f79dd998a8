//! Graphviz's syntax. Only labels hold names from the input, and those stay text.

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Node(usize);

pub struct Graph {
    text: String,
    /// They come last, since an edge pulls a node into the cluster that it is written in.
    edges: String,
    count: usize,
}

impl Graph {
    pub fn new() -> Self {
        let text = "digraph {\n\
            graph [fontname=Helvetica, fontsize=11, labeljust=l, style=rounded, ranksep=0.3]\n\
            node [fontname=Helvetica, fontsize=11, shape=box, style=filled, fillcolor=white]\n\
            edge [fontname=Helvetica, fontsize=10, arrowsize=0.7]\n";
        Self { text: text.to_owned(), edges: String::new(), count: 0 }
    }

    /// A node whose lines are centred.
    pub fn node(&mut self, label: &str, style: &str) -> Node {
        self.add(&escape(label, "\\n"), style)
    }

    /// A node of code, whose lines start at the left.
    pub fn listing(&mut self, lines: &[String]) -> Node {
        let label = String::from_iter(lines.iter().map(|line| escape(line, " ") + "\\l"));
        self.add(&label, "fontname=Courier, fontsize=10")
    }

    pub fn edge(&mut self, Node(from): Node, Node(to): Node, label: &str, style: &str) {
        self.edges += &format!("n{from} -> n{to} [label=\"{}\" {style}]\n", escape(label, "\\n"));
    }

    pub fn open_cluster(&mut self, label: &str, style: &str) {
        self.count += 1;
        let (number, label) = (self.count, escape(label, " "));
        self.text += &format!("subgraph cluster{number} {{\ngraph [label=\"{label}\" {style}]\n");
    }

    pub fn close_cluster(&mut self) {
        self.text += "}\n";
    }

    pub fn finish(self) -> String {
        self.text + &self.edges + "}\n"
    }

    fn add(&mut self, label: &str, style: &str) -> Node {
        self.count += 1;
        self.text += &format!("n{} [label=\"{label}\" {style}]\n", self.count);
        Node(self.count)
    }
}

/// Graphviz reads backslashes and HTML's entities in any label, and limits a string's length.
fn escape(text: &str, newline: &str) -> String {
    const LONGEST: usize = 200;
    let mut escaped = String::new();
    for (index, character) in text.chars().enumerate() {
        match character {
            _ if index == LONGEST => return escaped + "…",
            '"' | '\\' => escaped.extend(['\\', character]),
            '&' => escaped += "&amp;",
            '\n' => escaped += newline,
            _ if character.is_control() => escaped.push(char::REPLACEMENT_CHARACTER),
            _ => escaped.push(character),
        }
    }
    escaped
}
