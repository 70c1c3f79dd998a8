//! Variables, functions, buffers, namespaces and templates.

use super::*;

/// What starts a declaration of Direct3D's old effect files.
#[rustfmt::skip]
const EFFECT_WORDS: &[&str] = &[
    "technique", "technique10", "technique11", "texture", "BlendState", "DepthStencilState",
    "RasterizerState",
];

impl<'a> Parser<'a> {
    pub(super) fn declaration(&mut self) -> Result<Declaration<'a>> {
        while matches!(self.peek().text, "public" | "private" | "protected") && self.ahead(1) == ":"
        {
            self.next += 2;
        }
        let attributes = self.attributes()?;
        self.declaration_after(attributes)
    }

    pub(super) fn starts_declaration(&self) -> bool {
        self.starts_type(self.next)
            || matches!(self.peek().text, "using" | "static_assert" | "_Static_assert")
            || self.scan_path(self.next).is_some_and(|(end, _)| self.token(end).kind == Kind::Word)
    }

    pub(super) fn declaration_after(
        &mut self,
        attributes: Attributes<'a>,
    ) -> Result<Declaration<'a>> {
        match self.ahead(0) {
            "cbuffer" | "tbuffer" => self.buffer(attributes),
            "namespace" => self.namespace(),
            "template" => self.template(attributes),
            "using" => self.using(),
            "operator" => {
                let name = Name { text: CONVERSION, at: self.advance().at };
                let result = self.type_name()?;
                self.expect("(")?;
                self.function(attributes, result, Path::plain(name))
            }
            "static_assert" | "_Static_assert" => {
                self.advance();
                self.expect("(")?;
                Ok(Declaration::Assertion(self.arguments()?))
            }
            word if EFFECT_WORDS.contains(&word) && !self.meaning(word, false).is_type => {
                let name = self.name()?;
                self.unit.warn(name.at, format!("'{word}' belongs to effects, and is ignored"));
                self.recover(self.next);
                Ok(Declaration::Namespace(Name { text: "", ..name }, &[]))
            }
            _ => self.variables_or_function(attributes),
        }
    }

    fn buffer(&mut self, attributes: Attributes<'a>) -> Result<Declaration<'a>> {
        let (is_texture, name) = (self.advance().text == "tbuffer", self.optional_name());
        let (registers, members) = (self.annotations()?.registers, self.braced(Self::declaration)?);
        let buffer = Buffer { attributes, is_texture, name, registers, members };
        Ok(Declaration::Buffer(self.unit.keep(buffer)))
    }

    /// Its types stay known after it, since a `using` may bring them back.
    fn namespace(&mut self) -> Result<Declaration<'a>> {
        self.advance();
        let name = self.optional_name();
        let members = match self.is("::") {
            true => self.unit.list(&[self.nested(Self::namespace)?]),
            false => self.braced(Self::declaration)?,
        };
        Ok(Declaration::Namespace(name, members))
    }

    fn using(&mut self) -> Result<Declaration<'a>> {
        self.advance();
        let is_namespace = self.eat("namespace");
        let path = self.unit.keep(self.path(false)?);
        let declaration = if is_namespace {
            Declaration::UsingNamespace(path)
        } else if self.eat("=") {
            self.declare(path.name().text, Meaning::TYPE);
            let mut ty = self.type_with_dimensions()?;
            ty.modifiers |= Modifiers::TYPEDEF;
            let (annotations, initializer) = Default::default();
            let declarators = self.unit.list(&[Declarator {
                path: *path,
                dimensions: &[],
                annotations,
                initializer,
            }]);
            Declaration::Variables(self.unit.keep(Variables { attributes: &[], ty, declarators }))
        } else {
            Declaration::Using(path)
        };
        self.expect(";")?;
        Ok(declaration)
    }

    fn template(&mut self, attributes: Attributes<'a>) -> Result<Declaration<'a>> {
        let at = self.advance().at;
        if !self.is("<") {
            // An explicit instance adds nothing, since instances are made where they are used.
            self.scoped(|this| this.nested(Self::declaration))?;
            return Ok(Declaration::Namespace(Name { text: "", at }, &[]));
        }
        let (parameters, inner) = self.scoped(|this| {
            let parameters = this.angled(Self::template_parameter)?;
            this.in_template_head = true;
            let own = this.attributes()?;
            let attributes = this.unit.list(&[attributes, own].concat());
            Ok((parameters, this.nested(|this| this.declaration_after(attributes))?))
        })?;
        if let Some(path) = inner.path() {
            let name = path.name().text;
            self.declare(name, Meaning { is_template: true, ..self.meaning(name, true) });
        }
        Ok(Declaration::Template(parameters, self.unit.keep(inner)))
    }

    fn template_parameter(&mut self) -> Result<TemplateParameter<'a>> {
        let is_type = matches!(self.peek().text, "typename" | "class")
            && !matches!(self.ahead(2), "::" | "<");
        self.next += usize::from(is_type);
        let ty = (!is_type).then(|| self.type_name()).transpose()?;
        let name = self.optional_name();
        self.declare(name.text, Meaning { is_type, is_template: false });
        let default = self.eat("=").then(|| self.template_argument()).transpose()?;
        Ok(TemplateParameter { name, ty, default })
    }

    fn variables_or_function(&mut self, attributes: Attributes<'a>) -> Result<Declaration<'a>> {
        let (ty, mut declarators) = (self.type_name()?, shale_define::List::new());
        while !self.is(";") && (declarators.is_empty() || self.eat(",")) {
            if self.is(":") {
                // A bit-field that is only padding.
                let path = Path::plain(self.optional_name());
                declarators.push(self.declarator(path)?);
                continue;
            } else if !self.is_name(self.next) && !self.is("operator") {
                let ends_type = matches!(ty.base, Base::Struct(_) | Base::Enum(_));
                return Err(if ends_type { self.missing(";") } else { self.expected("a name") });
            }
            // A function that overloads a template leaves it one.
            let is_template = self.ahead(1) == "(" || self.ahead(1) == "<" || self.ahead(1) == "::";
            let old = self.meaning(self.peek().text, false);
            if self.ahead(1) != "::" && !(is_template && old.is_template) {
                let is_type = ty.modifiers.contains(Modifiers::TYPEDEF);
                self.declare(self.peek().text, Meaning { is_type, is_template: false });
            }
            self.in_template_head = false;
            let path = self.path(false)?;
            if declarators.is_empty() && self.eat("(") {
                return self.scoped(|this| this.function(attributes, ty, path));
            }
            declarators.push(self.declarator(path)?);
        }
        self.expect(";")?;
        let variables = Variables { attributes, ty, declarators: self.unit.list(&declarators) };
        Ok(Declaration::Variables(self.unit.keep(variables)))
    }

    /// What follows a variable's name.
    pub(super) fn declarator(&mut self, path: Path<'a>) -> Result<Declarator<'a>> {
        let (dimensions, annotations) = (self.dimensions()?, self.annotations()?);
        self.skip_effect_state();
        let initializer = self.eat("=").then(|| self.assignment()).transpose()?;
        Ok(Declarator { path, dimensions, annotations, initializer })
    }

    /// Effect files give a variable annotations in `<>` and a sampler its state in `{}`.
    fn skip_effect_state(&mut self) {
        for (open, close) in [("<", ">"), ("{", "}")] {
            if self.is("=") && self.ahead(1) == "sampler_state" && self.ahead(2) == open {
                self.next += 2;
            }
            if self.is(open) {
                self.unit.warn(self.peek().at, "effect state is ignored");
                while self.peek().kind != Kind::End && self.advance().text != close {}
            }
        }
    }

    fn function(
        &mut self,
        attributes: Attributes<'a>,
        mut result: TypeName<'a>,
        path: Path<'a>,
    ) -> Result<Declaration<'a>> {
        self.next += usize::from(self.is("void") && self.ahead(1) == ")");
        let parameters = self.separated(")", Self::parameter)?;
        result.dimensions = self.dimensions()?;
        self.eat("const");
        let semantic = self.annotations()?.semantic;
        let body = (!self.eat(";")).then(|| self.braced(Self::statement)).transpose()?;
        let function = Function { attributes, result, path, parameters, semantic, body };
        Ok(Declaration::Function(self.unit.keep(function)))
    }

    fn parameter(&mut self) -> Result<Parameter<'a>> {
        let (attributes, ty, name) = (self.attributes()?, self.type_name()?, self.optional_name());
        self.declare(name.text, Meaning::VALUE);
        Ok(Parameter { attributes, ty, declarator: self.declarator(Path::plain(name))? })
    }
}

impl<'a> Declaration<'a> {
    /// What a template of this would be called.
    pub fn path(&self) -> Option<&'a Path<'a>> {
        match *self {
            Self::Function(function) => Some(&function.path),
            Self::Variables(Variables { declarators: [only], .. }) => Some(&only.path),
            Self::Variables(Variables { ty: TypeName { base: Base::Struct(it), .. }, .. }) => {
                Some(&it.path)
            }
            Self::Template(_, inner) => inner.path(),
            _ => None,
        }
    }
}
