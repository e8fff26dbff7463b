//! The tree keeps its shape: hosts → games → kit, and no circle among a crate's modules.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use syn::visit::Visit;

type Name = Vec<String>;

fn crates(floor: &str) -> Vec<PathBuf> {
    fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(floor)).unwrap().map(|it| it.unwrap().path()).collect()
}

#[test]
fn a_crate_depends_only_on_the_floors_below_and_only_the_catalogue_names_a_game() {
    for (floor, forbidden) in [("kit", &["games", "hosts"][..]), ("games", &["games", "hosts"]), ("hosts", &["games"])]
    {
        // Python's batch solvers belong to their games, as the program's commands do.
        let is_exempt = |folder: &PathBuf| folder.ends_with("hosts/host") || folder.ends_with("hosts/python");
        for folder in crates(floor).into_iter().filter(|folder| !is_exempt(folder)) {
            let manifest = fs::read_to_string(folder.join("Cargo.toml")).unwrap();
            for other in forbidden.iter().flat_map(|floor| crates(floor)) {
                let name = format!("parlor-{}", other.file_name().unwrap().display());
                let is_needed = manifest.lines().any(|line| line.split(['.', ' ']).next() == Some(&name));
                assert!(!is_needed, "{} depends on {name}", folder.display());
            }
        }
    }
}

/// The paths that a file imports or spells out, outside its tests.
#[derive(Default)]
struct Paths(Vec<Name>);

impl Paths {
    fn add_tree(&mut self, prefix: &[String], tree: &syn::UseTree) {
        let longer = |ident: &syn::Ident| [prefix, &[ident.to_string()]].concat();
        match tree {
            syn::UseTree::Path(path) => self.add_tree(&longer(&path.ident), &path.tree),
            syn::UseTree::Name(name) => self.0.push(longer(&name.ident)),
            syn::UseTree::Rename(rename) => self.0.push(longer(&rename.ident)),
            syn::UseTree::Glob(_) => self.0.push(prefix.to_vec()),
            syn::UseTree::Group(group) => group.items.iter().for_each(|tree| self.add_tree(prefix, tree)),
        }
    }
}

impl Visit<'_> for Paths {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add_tree(&[], &item.tree);
    }

    fn visit_item_mod(&mut self, _: &syn::ItemMod) {}

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 && ["crate", "super"].iter().any(|root| path.segments[0].ident == root) {
            self.0.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        }
        syn::visit::visit_path(self, path);
    }
}

/// Each module of a crate, with its paths.
#[derive(Default)]
struct Modules(BTreeMap<Name, Vec<Name>>);

impl Modules {
    fn read(&mut self, folder: &Path, parent: &[String]) {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            let stem = path.file_stem().unwrap().to_string_lossy().into_owned();
            let name = [parent, std::slice::from_ref(&stem)].concat();
            match stem.as_str() {
                "main" | "tests" => {}
                _ if path.is_dir() => self.read(&path, &name),
                _ if path.extension().is_none_or(|ending| ending != "rs") => {}
                "lib" | "mod" => self.add(parent.to_vec(), &fs::read_to_string(path).unwrap()),
                _ => self.add(name, &fs::read_to_string(path).unwrap()),
            }
        }
    }

    fn add(&mut self, name: Name, source: &str) {
        let mut paths = Paths::default();
        paths.visit_file(&syn::parse_file(source).unwrap());
        self.0.insert(name, paths.0);
    }

    /// The module that defines what a path names, through any re-exports. None for another crate's.
    fn definer(&self, from: &[String], path: &[String]) -> Option<Name> {
        let mut module = from.to_vec();
        for (index, segment) in path.iter().enumerate() {
            let child = [&module[..], std::slice::from_ref(segment)].concat();
            match segment.as_str() {
                "crate" => module.clear(),
                "super" => _ = module.pop(),
                "self" => {}
                _ if self.0.contains_key(&child) => module = child,
                _ if index == 0 => return None,
                _ if module == from => break,
                _ => {
                    let import = self.0[&module].iter().find(|import| import.last() == Some(segment));
                    return import.map_or(Some(module.clone()), |import| self.definer(&module, import));
                }
            }
        }
        Some(module)
    }

    /// The imports between siblings that lie on a circle. A module and those inside it count as one.
    fn circles(&self) -> Vec<String> {
        let mut edges = BTreeSet::new();
        for (from, paths) in &self.0 {
            for to in paths.iter().filter_map(|path| self.definer(from, path)) {
                if let Some(fork) = from.iter().zip(&to).position(|(one, other)| one != other) {
                    edges.insert((from[..=fork].join("::"), to[..=fork].join("::")));
                }
            }
        }
        // What is left when every edge into a dead end, or out of a source, has gone.
        loop {
            let before = edges.clone();
            edges.retain(|(from, to)| before.iter().any(|it| it.0 == *to) && before.iter().any(|it| it.1 == *from));
            if edges == before {
                return edges.iter().map(|(from, to)| format!("{from} → {to}")).collect();
            }
        }
    }
}

#[test]
fn modules_form_no_circle() {
    let folders = ["kit", "games", "hosts"].into_iter().flat_map(crates).chain([env!("CARGO_MANIFEST_DIR").into()]);
    let circles = |folder: PathBuf| {
        let mut modules = Modules::default();
        modules.read(&folder.join("src"), &[]);
        Some((folder, modules.circles())).filter(|(_, circles)| !circles.is_empty())
    };
    assert_eq!(folders.filter_map(circles).collect::<Vec<_>>(), []);
}

#[test]
fn a_circle_through_a_re_export_is_found() {
    let mut modules = Modules::default();
    modules.add(Vec::new(), "pub use board::Board;");
    modules.add(vec!["board".into()], "fn count() { crate::perft::count() }");
    modules.add(vec!["perft".into()], "use crate::Board;");
    assert_eq!(modules.circles(), ["board → perft", "perft → board"]);
}
