//! JavaScript's syntax that the runtime lacks. One use stops the whole function from compiling.
//!
//! njs rejects each of these, and none is on AWS's list of what the runtime supports.

use oxc_ast::AstKind;
use oxc_ast::ast::{ImportDeclaration, ImportDeclarationSpecifier, Program, VariableDeclarationKind};
use oxc_ast_visit::Visit;
use oxc_span::GetSpan;

use super::problems::{Effect, Problems};
use super::regular_expressions;
use super::runtime::{Runtime, USE_SECOND_RUNTIME};

/// What the code has, and what to write in its place.
type LackingFeature = (&'static str, &'static str);

pub fn check(program: &Program, runtime: Runtime, problems: &mut Problems) {
    let mut checker = SyntaxChecker {
        runtime,
        problems,
        open_nodes: Vec::new(),
    };
    checker.visit_program(program);
}

fn lacking_in_both_runtimes(node: AstKind) -> Option<LackingFeature> {
    let lacking = match node {
        AstKind::ForOfStatement(_) => ("for…of", "use forEach, or a loop with an index"),
        AstKind::ChainExpression(_) => ("?.", "write `a && a.b`"),
        AstKind::SpreadElement(_) => ("spread (...)", "use concat, apply or Object.assign"),
        AstKind::ObjectPattern(_)
        | AstKind::ArrayPattern(_)
        | AstKind::ObjectAssignmentTarget(_)
        | AstKind::ArrayAssignmentTarget(_) => ("destructuring", "assign each name by itself"),
        AstKind::FormalParameter(parameter) if parameter.initializer.is_some() => {
            ("a default parameter", "test for undefined in the function's body")
        }
        AstKind::CatchClause(clause) if clause.param.is_none() => ("catch without a name", "write `catch (error)`"),
        AstKind::AssignmentExpression(assignment) if assignment.operator.is_logical() => {
            ("||=, &&= or ??=", "write it out, as in `a = a || b`")
        }
        AstKind::Class(_) => ("a class", "use a function and its prototype"),
        AstKind::Super(_) => ("super", "name the other object"),
        AstKind::NewTarget(_) => ("new.target", "use instanceof"),
        AstKind::Function(function) if function.generator => ("a generator", "return an array"),
        AstKind::BigIntLiteral(_) => ("a BigInt", "use a number"),
        AstKind::VariableDeclaration(variables) if variables.kind.is_using() => ("using", "use try and finally"),
        AstKind::ImportDeclaration(import) if !is_default_import(import) => (
            "an import that is not a default import",
            "write it as in `import crypto from 'crypto'`",
        ),
        AstKind::ImportExpression(_) | AstKind::ImportMeta(_) => ("import in an expression", "use require"),
        AstKind::ExportDeclaration(_)
        | AstKind::ExportNamedDeclaration(_)
        | AstKind::ExportFromDeclaration(_)
        | AstKind::ExportDefaultDeclaration(_)
        | AstKind::ExportAllDeclaration(_) => ("export", "remove it, since CloudFront finds handler by its name"),
        _ => return None,
    };
    Some(lacking)
}

fn lacking_in_first_runtime(node: AstKind) -> Option<LackingFeature> {
    let feature = match node {
        AstKind::VariableDeclaration(variables) if variables.kind != VariableDeclarationKind::Var => "let or const",
        AstKind::Function(function) if function.r#async => "async",
        AstKind::ArrowFunctionExpression(function) if function.r#async => "async",
        _ => return None,
    };
    Some((feature, USE_SECOND_RUNTIME))
}

fn is_default_import(import: &ImportDeclaration) -> bool {
    if import.phase.is_some() || import.with_clause.is_some() {
        return false;
    }
    let specifiers = import.specifiers.as_ref().map(|specifiers| specifiers.as_slice());
    matches!(
        specifiers,
        Some([ImportDeclarationSpecifier::ImportDefaultSpecifier(_)])
    )
}

/// What surrounds a node, as far as `await` cares.
#[derive(Clone, Copy, Default)]
struct Surroundings {
    is_in_function: bool,
    /// The offset from which code is among the arguments of a call in the same function.
    arguments_start: Option<u32>,
}

impl Surroundings {
    /// What surrounds the children of `node`.
    fn within(self, node: AstKind) -> Self {
        let callee = match node {
            AstKind::Function(_) | AstKind::ArrowFunctionExpression(_) => {
                return Self {
                    is_in_function: true,
                    arguments_start: None,
                };
            }
            AstKind::CallExpression(call) => &call.callee,
            AstKind::NewExpression(call) => &call.callee,
            AstKind::TaggedTemplateExpression(call) => &call.tag,
            _ => return self,
        };
        let start = callee.span().end;
        Self {
            arguments_start: Some(self.arguments_start.map_or(start, |outer| outer.min(start))),
            ..self
        }
    }

    fn misplaced_await(self, node: AstKind) -> Option<LackingFeature> {
        let AstKind::AwaitExpression(awaited) = node else {
            return None;
        };
        if !self.is_in_function {
            Some(("await outside a function", "move it into the handler"))
        } else if self.arguments_start.is_some_and(|start| awaited.span.start >= start) {
            Some(("await among a call's arguments", "await into a variable first"))
        } else {
            None
        }
    }
}

struct SyntaxChecker<'p> {
    runtime: Runtime,
    problems: &'p mut Problems,
    /// One for each node that has been entered and not left.
    open_nodes: Vec<Surroundings>,
}

impl<'a> Visit<'a> for SyntaxChecker<'_> {
    fn enter_node(&mut self, node: AstKind<'a>) {
        let surroundings = self.open_nodes.last().copied().unwrap_or_default();
        self.open_nodes.push(surroundings.within(node));

        let mut lacking = lacking_in_both_runtimes(node).or_else(|| surroundings.misplaced_await(node));
        if lacking.is_none() && self.runtime == Runtime::First {
            lacking = lacking_in_first_runtime(node);
        }
        if let Some((feature, fix)) = lacking {
            let offset = node.span().start;
            self.problems.add_lacking(Effect::CannotLoad, offset, feature, fix);
        }
        if let AstKind::RegExpLiteral(literal) = node {
            regular_expressions::check(literal, self.problems);
        }
    }

    fn leave_node(&mut self, _: AstKind<'a>) {
        self.open_nodes.pop();
    }
}
