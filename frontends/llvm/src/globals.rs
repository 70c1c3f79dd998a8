//! Global variables, by their address space.

use rspirv::spirv::{BuiltIn, Decoration};
use shale_define::{
    Attribute, Builder, Location, Result, Symbol, SymbolName, Type, Value, bail, ensure,
};
use shale_hlsl::{self as hlsl, Interpolation, SourceLayout, Space};

use crate::{llvm::Val, module::Importer};

const DIRECTX_CONSTANT_BUFFER: u32 = 2;
const GROUP_SHARED: u32 = 3;
const INPUT: u32 = 7;
const OUTPUT: u32 = 8;
const CONSTANT_BUFFER: u32 = 12;
const PUSH_CONSTANT: u32 = 13;

const INTERPOLATIONS: &[(Decoration, Interpolation)] = &[
    (Decoration::Flat, Interpolation::Flat),
    (Decoration::NoPerspective, Interpolation::NoPerspective),
    (Decoration::Centroid, Interpolation::Centroid),
    (Decoration::Sample, Interpolation::Sample),
];

#[derive(Clone, Copy)]
pub struct Imported<'c> {
    symbol: Symbol<'c>,
    ty: Type<'c>,
    pub layout: SourceLayout<'c>,
}

impl<'c> Imported<'c> {
    pub fn pointer(self, builder: &Builder<'c>) -> Value<'c> {
        match self.ty.is::<hlsl::PushConstants>() {
            true => hlsl::Contents::build(
                builder,
                hlsl::Handle::build(builder, &[], self.symbol, false, self.ty).handle(),
            )
            .pointer(),
            false => hlsl::Variable::build(builder, self.symbol, *hlsl::Ptr::to(self.ty)).pointer(),
        }
    }
}

impl<'m, 'c> Importer<'m, 'c> {
    /// Declares `global` on its first use.
    pub fn global(&mut self, global: Val<'m>) -> Result<Imported<'c>> {
        if let Some(&imported) = self.globals.get(&global) {
            return Ok(imported);
        }
        let location = self.location_of(global);
        let Some(held) = global.held_type() else {
            bail!(location, "the address of a function is not supported")
        };
        let stored = match self
            .members
            .get(&global)
            .and_then(|(handle, index)| Some((handle.held_type()?, index)))
        {
            Some((handle, &index)) => self.types.cbuffer_member(handle, index, &location)?,
            None => self.types.variable(held, &location)?,
        };
        let symbol = self.fresh(global.name());
        let mut imported = Imported { symbol, ty: stored.ty, layout: stored.layout };
        if global.ty().address_space() == Some(PUSH_CONSTANT) {
            ensure!(stored.ty.is::<hlsl::Struct>(), location, "push constants must be a struct");
            imported.ty = *hlsl::PushConstants::new(self.context, stored.ty);
            hlsl::Resource::declare(&self.declarations(location), symbol, imported.ty);
        } else {
            self.variable(global, imported, location)?;
        }
        self.globals.insert(global, imported);
        Ok(imported)
    }

    fn variable(
        &mut self,
        global: Val<'m>,
        Imported { symbol, ty, .. }: Imported<'c>,
        location: Location<'c>,
    ) -> Result<()> {
        let declare = |importer: &Self, space| {
            hlsl::Global::declare(&importer.declarations(location), space, symbol, ty)
        };
        match global.ty().address_space().unwrap_or(0) {
            GROUP_SHARED => _ = declare(self, Space::GroupShared),
            INPUT => self.decorate(global, declare(self, Space::Input))?,
            OUTPUT => self.decorate(global, declare(self, Space::Output))?,
            _ if self.is_in_cbuffer(global) => {
                let Some(&(handle, index)) = self.members.get(&global) else {
                    bail!(location, "{symbol} is in no cbuffer of !hlsl.cbs")
                };
                let handle = self.global(handle)?.symbol;
                let member = declare(self, Space::Member);
                member.set_handle(Some(handle));
                member.set_member(Some(index));
            }
            _ => {
                let Some(initializer) = global.initializer() else {
                    bail!(location, "{symbol} is declared, but defined nowhere")
                };
                let declared = declare(
                    self,
                    if global.is_read_only() { Space::Constant } else { Space::Static },
                );
                // clang starts a handle as poison or zeros, and gives it its value in a constructor.
                if hlsl::holds_reference(ty) && is_blank(initializer) {
                    declared.set_initial(
                        hlsl::Constant::zero(ty).filter(|_| !initializer.is_undefined()),
                    );
                } else if !initializer.is_undefined() {
                    let initial = self.constant(initializer, ty);
                    ensure!(
                        initial.is_some(),
                        location,
                        "the initial value of {symbol} is not supported"
                    );
                    declared.set_initial(initial);
                }
            }
        }
        Ok(())
    }

    pub fn is_in_cbuffer(&self, global: Val<'m>) -> bool {
        let space =
            if self.llvm.is_for_directx() { DIRECTX_CONSTANT_BUFFER } else { CONSTANT_BUFFER };
        global.ty().address_space() == Some(space)
    }

    fn decorate(&self, global: Val<'m>, declared: hlsl::Global<'c>) -> Result<()> {
        let decorations = global.metadata("spirv.Decorations").map_or_default(Val::items);
        for node in decorations.into_iter().flatten() {
            let number = |index| node.item(index).and_then(Val::as_int).map(|it| it as u32);
            let decoration = number(0).and_then(Decoration::from_u32);
            let interpolation = INTERPOLATIONS.iter().find(|(known, _)| Some(*known) == decoration);
            match (decoration, number(1).and_then(BuiltIn::from_u32), interpolation) {
                (Some(Decoration::Location), ..) => declared.set_at(number(1)),
                (Some(Decoration::BuiltIn), Some(builtin), _) => {
                    declared.set_builtin(Some(self.types.intern(&format!("{builtin:?}"))))
                }
                (.., Some(&(_, mode))) => {
                    declared.set_interpolation([declared.interpolation(), vec![mode]].concat())
                }
                _ => bail!(declared.location(), "the decoration {node} is not supported"),
            }
        }
        Ok(())
    }

    /// The symbol of specialization constant `id`.
    pub fn spec_constant(
        &mut self,
        id: u32,
        default: Attribute<'c>,
        location: Location<'c>,
    ) -> Result<Symbol<'c>> {
        if let Some(declared) = self.spec_constants.get(&id) {
            ensure!(
                declared.default() == default,
                location,
                "two different specialization constants have the id {id}"
            );
            return Ok(declared.sym_name().0);
        }
        let symbol = self.fresh(&format!("constant_{id}"));
        self.spec_constants.insert(
            id,
            hlsl::SpecConstant::build(
                &self.declarations(location),
                SymbolName(symbol),
                id,
                default,
            ),
        );
        Ok(symbol)
    }
}

/// Whether every part of a constant is zero or undefined.
fn is_blank(constant: Val) -> bool {
    let mut parts = (0..).map_while(|index| constant.part(index));
    constant.is_zero()
        || constant.is_undefined()
        || constant.part(0).is_some() && parts.all(is_blank)
}
