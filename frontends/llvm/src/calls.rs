//! Calls, each imported as its [`Rule`] says.

use shale_define::{
    Located, OpParts, Result, Value, bail, ensure,
    stock::{
        arith, func,
        vector::{self, Lane},
    },
};
use shale_hlsl as hlsl;

use crate::{
    function::Function,
    llvm::Val,
    rules::{
        self,
        Rule::{self, *},
    },
};

impl<'m, 'c> Function<'_, 'm, 'c> {
    pub fn call(&mut self, call: Val<'m>) -> Result<Option<Value<'c>>> {
        let Some((callee, arguments)) = call.as_call().filter(|(callee, _)| callee.is_function())
        else {
            bail!(self.builder, "a call through a pointer is not supported");
        };
        ensure!(
            call.fits_callee(),
            self.builder,
            "this call does not have the type of @{}",
            callee.name()
        );
        // A DXIL library may call functions that another library defines.
        let is_linked = self.importer.llvm.is_for_directx()
            && !["llvm.", "dx."].iter().any(|prefix| callee.name().starts_with(prefix));
        let known = self.importer.rules.get(&callee).copied().or_else(|| rules::of(callee));
        let Some(rule) = known.or(is_linked.then_some(Call)) else {
            bail!(self.builder, "the function @{} is not supported", callee.name());
        };
        self.importer.rules.insert(callee, rule);
        let value = self.apply(rule, call, callee, &arguments)?;
        // The operand bundles lie between the arguments and the callee. Only a loop's token is imported.
        let tokens = call
            .operands()
            .skip(arguments.len())
            .filter_map(|operand| self.values.get(&operand).copied());
        for token in tokens.filter(|token| token.ty().is::<hlsl::Token>()) {
            hlsl::Within::build(&self.builder, token);
        }
        Ok(value)
    }

    fn apply(
        &mut self,
        rule: Rule,
        call: Val<'m>,
        callee: Val<'m>,
        arguments: &[Val<'m>],
    ) -> Result<Option<Value<'c>>> {
        match rule {
            Ignore => {}
            Barrier => _ = hlsl::Barrier::build(&self.builder, hlsl::Fence::Group, true),
            Discard => _ = hlsl::Discard::build(&self.builder, false),
            DiscardIf => self.discard_if(arguments[0])?,
            StoreRaw => self.store_raw(arguments)?,
            LoadWithStatus => return self.load_with_status(call, arguments).map(Some),
            Bulk => self.bulk(callee, arguments)?,
            LoopToken => return Ok(Some(hlsl::LoopToken::build(&self.builder).token())),
            Handle { implicit } => return self.handle_from_binding(call, arguments, implicit),
            Counter { implicit } => return self.counter_from_binding(arguments, implicit),
            UpdateCounter => return self.update_counter(arguments),
            GetDimension => return self.get_dimension(arguments[0]),
            GetPointer => return self.get_pointer(arguments[0], arguments[1]).map(Some),
            LoadTexel | StoreTexel => {
                let pointer = self.get_pointer(arguments[0], arguments[1])?;
                let Some(&value) = arguments.get(2) else {
                    return self.load(pointer, call.ty()).map(Some);
                };
                self.store(pointer, value)?;
            }
            Call => {
                let (function, values) = (self.importer.function(callee)?, self.values(arguments)?);
                let (symbol, results) = (function.symbol(), function.signature().1);
                return Ok(func::Call::build(&self.builder, &values, symbol, &results)
                    .results()
                    .next());
            }
            _ => return self.compute(rule, call, arguments).map(Some),
        }
        Ok(None)
    }

    fn compute(&mut self, rule: Rule, call: Val<'m>, arguments: &[Val<'m>]) -> Result<Value<'c>> {
        let (values, ty) = (self.values(arguments)?, self.ty(call)?);
        let (builder, context) = (&self.builder, self.importer.context);
        let types: Vec<_> = values.iter().map(|value| value.ty()).collect();
        let value = match (rule, &values[..]) {
            (Identity, &[value, ..]) => value,
            (NonUniform, &[index]) => hlsl::NonUniform::build(builder, index).result(),
            (Stock(name, count), _) => builder
                .create_named(name, &OpParts::new(values.iter().copied().take(count), [ty]))
                .result(0),
            (Reduce(name), _) => {
                let lanes = values.iter().flat_map(|&value| vector::split(builder, value));
                lanes
                    .reduce(|sum, lane| arith::apply(builder, name, &[sum, lane]))
                    .expect("a vector has a lane")
            }
            (Expand(expansion), _) => expansion(builder, &values, ty)
                .ok_or_else(|| builder.error(format!("`{call}` is not supported")))?,
            (Intrinsic(function), _) => {
                function.result(context, &types).map_err(|why| builder.error(why))?;
                hlsl::Intrinsic::build(builder, &values, function).value()
            }
            (Wave(kind), _) => {
                kind.result(context, &types).map_err(|why| builder.error(why))?;
                hlsl::Wave::build(builder, &values, kind).value()
            }
            (Derivative(kind), &[value]) => hlsl::Derivative::build(builder, value, kind).result(),
            (System(which), _) => {
                let all = hlsl::SystemValue::build(builder, which).value();
                let lane =
                    values.first().map(|&axis| self.lane(all, axis).unwrap_or(Lane::Fixed(0)));
                arith::resize(
                    builder,
                    lane.map_or(all, |lane| vector::extract(builder, all, lane)),
                    ty.width().unwrap_or(32),
                    false,
                )
            }
            (SpecConstant, &[id, default]) => {
                let Some((id, default)) = id.as_int().zip(default.constant()) else {
                    bail!(builder, "a specialization constant needs a constant id and default");
                };
                let symbol =
                    self.importer.spec_constant(id as u32, default, self.builder.location())?;
                hlsl::Specialized::build(&self.builder, symbol, ty).value()
            }
            _ => bail!(builder, "`{call}` has the wrong arguments"),
        };
        ensure!(value.ty() == ty, self.builder, "`{call}` is not supported with this type");
        Ok(value)
    }
}
