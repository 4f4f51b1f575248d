//! Fits a site's own function into a generated one.
//!
//! Its code stays at the top level, since CloudFront has no `async` closures and takes `import` only there.
//! The few names that the generated code defines are renamed in it, wherever they stand, so no scope changes.

use oxc_ast::AstKind;
use oxc_ast::ast::{Expression, Program, Statement};
use oxc_ast_visit::Visit;

use super::prefixing::prefixes_blindly;
use super::query::may_replace_query;
use crate::site::own_code::parse::with_syntax_tree;

/// What the generated code defines at the top level.
const TAKEN: [&str; 3] = ["handler", "moved", "redirected"];
/// What it needs of the runtime.
const GLOBALS: [&str; 2] = ["Object", "require"];
const PREFIX: &str = "own_";
const REACHES_GLOBALS: &str = "through globalThis or this, it could replace the generated code";

pub struct Chained {
    /// Its name under `functions`.
    pub name: String,
    pub code: String,
    /// Its handler may return a promise.
    pub is_async: bool,
    /// The request that it returns may have its query as text, or none.
    pub may_replace_query: bool,
    /// It puts a folder before the path, even before one that has that folder.
    pub prefixes_blindly: bool,
}

impl Chained {
    /// The error says why it cannot be done safely.
    pub fn new(name: &str, code: &str) -> Result<Self, String> {
        with_syntax_tree(code, |parsed| Self::from_program(name, code, &parsed.program))
    }

    fn from_program(name: &str, code: &str, program: &Program) -> Result<Self, String> {
        let mut names = Names::default();
        names.visit_program(program);
        if let Some(obstacle) = names.obstacle {
            return Err(obstacle);
        }
        if !defines_handler(program) {
            return Err("it declares no handler at its top level".to_owned());
        }
        let mut renamed = [code, "\n"].concat();
        names.to_rename.sort_unstable();
        names
            .to_rename
            .iter()
            .rev()
            .for_each(|offset| renamed.insert_str(*offset, PREFIX));
        Ok(Self {
            name: name.to_owned(),
            code: renamed,
            is_async: names.is_async,
            may_replace_query: may_replace_query(program),
            prefixes_blindly: prefixes_blindly(program),
        })
    }

    /// Statements that go on only if the handler has returned a request.
    pub fn call(&self) -> String {
        let wait = if self.is_async { "await " } else { "" };
        format!("  request = {wait}{PREFIX}handler(event);\n  if (!request || request.statusCode) return request;\n")
    }
}

fn defines_handler(program: &Program) -> bool {
    program.body.iter().any(|statement| match statement {
        Statement::FunctionDeclaration(function) => function.id.as_ref().is_some_and(|id| id.name == "handler"),
        Statement::VariableDeclaration(variables) => variables
            .declarations
            .iter()
            .any(|one| one.id.get_identifier_name().is_some_and(|name| name == "handler")),
        _ => false,
    })
}

#[derive(Default)]
struct Names {
    /// Offsets in bytes.
    to_rename: Vec<usize>,
    is_async: bool,
    obstacle: Option<String>,
}

impl Names {
    fn note(&mut self, name: &str, offset: u32) {
        self.is_async |= name == "Promise";
        if TAKEN.contains(&name) {
            self.to_rename.push(offset as usize);
        } else if name.strip_prefix(PREFIX).is_some_and(|rest| TAKEN.contains(&rest)) {
            self.object(format!("it uses the name {name}, which the generated code needs"));
        }
    }

    fn object(&mut self, obstacle: String) {
        self.obstacle.get_or_insert(obstacle);
    }
}

impl<'a> Visit<'a> for Names {
    fn enter_node(&mut self, node: AstKind<'a>) {
        match node {
            AstKind::BindingIdentifier(id) if GLOBALS.contains(&id.name.as_str()) => {
                self.object(format!(
                    "it defines its own {}, which the generated code needs",
                    id.name
                ));
            }
            AstKind::IdentifierReference(id) if id.name == "globalThis" => self.object(REACHES_GLOBALS.into()),
            AstKind::StaticMemberExpression(member)
                if matches!(member.object, Expression::ThisExpression(_))
                    && TAKEN.contains(&member.property.name.as_str()) =>
            {
                self.object(REACHES_GLOBALS.into());
            }
            AstKind::BindingIdentifier(id) => self.note(&id.name, id.span.start),
            AstKind::IdentifierReference(id) => self.note(&id.name, id.span.start),
            AstKind::ObjectProperty(property) if property.shorthand => {
                if let Some(name) = property.key.static_name().filter(|name| TAKEN.contains(&name.as_ref())) {
                    self.object(format!("{{{name}}} must be written as {{{name}: {name}}}"));
                }
            }
            AstKind::ObjectPattern(_) | AstKind::ObjectAssignmentTarget(_) => {
                self.object("it has destructuring".into())
            }
            AstKind::ExportDeclaration(_)
            | AstKind::ExportNamedDeclaration(_)
            | AstKind::ExportDefaultDeclaration(_) => {
                self.object("it has an export".into());
            }
            AstKind::Function(function) => self.is_async |= function.r#async,
            AstKind::ArrowFunctionExpression(function) => self.is_async |= function.r#async,
            AstKind::StaticMemberExpression(member) => self.is_async |= member.property.name == "then",
            _ => {}
        }
    }
}
