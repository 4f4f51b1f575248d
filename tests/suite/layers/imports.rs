//! Reads which file of `src/` uses which. A re-export is followed to the file that defines the item.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use syn::punctuated::Punctuated;
use syn::visit::{self, Visit};
use syn::{Attribute, Expr, Item, Token, UseTree, Visibility};

/// A path from the crate's root, such as `["site", "edge", "redirects"]`.
pub type ModulePath = Vec<String>;

/// For each file, the other files whose items it uses. Test code is left out.
pub fn read(source_folder: &Path) -> BTreeMap<ModulePath, BTreeSet<ModulePath>> {
    let mut files = BTreeMap::new();
    read_module(&source_folder.join("lib.rs"), source_folder, Vec::new(), &mut files);

    let mut imports = BTreeMap::new();
    for (module, file) in &files {
        let mut used = BTreeSet::new();
        for path in &file.paths {
            if let Some(Target::Item(defined_in)) = resolve(&files, module, path) {
                used.insert(defined_in);
            }
        }
        used.remove(module);
        imports.insert(module.clone(), used);
    }
    imports
}

#[derive(Default)]
struct File {
    /// The modules that it declares and that have files of their own.
    children: Vec<String>,
    /// Each name that a `use` brings in, with the path that it stands for.
    aliases: BTreeMap<String, Vec<String>>,
    /// Each path that it mentions, but for those that it only re-exports.
    paths: Vec<Vec<String>>,
}

fn read_module(path: &Path, folder: &Path, module: ModulePath, files: &mut BTreeMap<ModulePath, File>) {
    let text = fs::read_to_string(path).unwrap();
    let mut file = File::default();
    file.visit_file(&syn::parse_file(&text).unwrap());

    for child in &file.children {
        let child_folder = folder.join(child);
        let mut child_path = child_folder.with_extension("rs");
        if !child_path.exists() {
            child_path = child_folder.join("mod.rs");
        }
        let child_module = [module.as_slice(), std::slice::from_ref(child)].concat();
        read_module(&child_path, &child_folder, child_module, files);
    }
    files.insert(module, file);
}

enum Target {
    Module(ModulePath),
    /// An item that is defined in this module.
    Item(ModulePath),
}

/// `None` for what is not ours, and for what is local to the file.
fn resolve(files: &BTreeMap<ModulePath, File>, from: &ModulePath, path: &[String]) -> Option<Target> {
    let mut module = from.clone();
    for (index, name) in path.iter().enumerate() {
        let file = &files[&module];
        if name == "crate" {
            module.clear();
        } else if name == "super" {
            module.pop();
        } else if name == "self" {
            continue;
        } else if file.children.contains(name) {
            module.push(name.clone());
        } else if let Some(alias) = file.aliases.get(name).filter(|alias| alias[0] != *name) {
            match resolve(files, &module, alias)? {
                Target::Module(aliased) => module = aliased,
                item @ Target::Item(_) => return Some(item),
            }
        } else if index == 0 {
            return None;
        } else {
            return Some(Target::Item(module));
        }
    }
    Some(Target::Module(module))
}

impl File {
    fn read_use(&mut self, tree: &UseTree, mut path: Vec<String>, is_reexport: bool) {
        let (name, alias) = match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.read_use(&step.tree, path, is_reexport);
            }
            UseTree::Group(group) => {
                for branch in &group.items {
                    self.read_use(branch, path.clone(), is_reexport);
                }
                return;
            }
            // What a glob brings in is not followed, so it counts as a use of the module that it opens.
            UseTree::Glob(_) => ("*".to_owned(), None),
            UseTree::Name(leaf) => (leaf.ident.to_string(), None),
            UseTree::Rename(leaf) => (leaf.ident.to_string(), Some(leaf.rename.to_string())),
        };
        if name != "self" {
            path.push(name);
        }
        let alias = alias.unwrap_or_else(|| path[path.len() - 1].clone());
        if alias != "*" {
            self.aliases.insert(alias, path.clone());
        }
        if !is_reexport {
            self.paths.push(path);
        }
    }
}

impl Visit<'_> for File {
    fn visit_item(&mut self, item: &Item) {
        match item {
            Item::Mod(module) if is_for_tests(&module.attrs) => {}
            Item::Mod(module) if module.content.is_none() => self.children.push(module.ident.to_string()),
            Item::Use(import) if is_for_tests(&import.attrs) => {}
            Item::Use(import) => {
                let is_reexport = !matches!(import.vis, Visibility::Inherited);
                self.read_use(&import.tree, Vec::new(), is_reexport);
            }
            other => visit::visit_item(self, other),
        }
    }

    fn visit_path(&mut self, path: &syn::Path) {
        let names = path.segments.iter().map(|segment| segment.ident.to_string());
        self.paths.push(names.collect());
        visit::visit_path(self, path);
    }

    /// `pub(in crate::site)` uses nothing.
    fn visit_visibility(&mut self, _: &Visibility) {}

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.visit_path(&call.path);
        if let Ok(arguments) = call.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated) {
            for argument in &arguments {
                self.visit_expr(argument);
            }
        }
    }
}

fn is_for_tests(attributes: &[Attribute]) -> bool {
    attributes.iter().any(|attribute| match attribute.meta.require_list() {
        Ok(list) => list.path.is_ident("cfg") && list.tokens.to_string() == "test",
        Err(_) => false,
    })
}
