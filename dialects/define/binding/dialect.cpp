// Dialects, types and attributes that are defined in Rust.
#include "internal.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/DialectImplementation.h"
#include "mlir/Transforms/InliningUtils.h"
#include <mutex>

using namespace mlir;
using namespace shale;

const ShaleHooks *shale::hooks;

namespace {
bool isDefinedInRust(const Dialect &);

// The storage of every type and attribute: a list of parameters, of which some may be null.
template <class Base> struct Parameters : Base {
  using KeyTy = ArrayRef<Attribute>;
  KeyTy list;
  explicit Parameters(KeyTy list) : list(list) {}
  bool operator==(KeyTy key) const { return list == key; }
  static Parameters *construct(StorageUniquer::StorageAllocator &allocator, KeyTy key) {
    return new (allocator.allocate<Parameters>()) Parameters(allocator.copyInto(key));
  }
};

template <class Kind, class Storage, class Uniquer> struct Data : Kind {
  using Kind::Kind;
  using ImplType = Parameters<Storage>;

  static Kind get(MLIRContext *context, TypeID id, ArrayRef<Attribute> list) {
    return Uniquer::template getWithTypeID<Data>(context, id, list);
  }
  template <class Abstract>
  static Kind getIfRegistered(MLIRContext *context, StringRef name, ShaleDef def, ShaleSlice list) {
    TypeID id = TypeID::getFromOpaquePointer(def);
    auto found = Abstract::lookup(name, context);
    return found && found->get().getTypeID() == id ? get(context, id, view<Attribute>(list)) : Kind();
  }
  static ArrayRef<Attribute> list(Kind data) { return static_cast<ImplType *>(data.getImpl())->list; }
  static ShaleDef def(Kind data, ShaleSlice *parameters) {
    if (!isDefinedInRust(data.getDialect()))
      return nullptr;
    *parameters = slice(list(data));
    return data.getTypeID().getAsOpaquePointer();
  }
  // Walks show the parameters to --symbol-dce and to the printer's aliases.
  static void walk(Kind data, function_ref<void(Attribute)> visit, function_ref<void(Type)>) {
    for (Attribute parameter : list(data))
      if (parameter)
        visit(parameter);
  }
  static Kind replace(Kind data, ArrayRef<Attribute> replacements, ArrayRef<Type>) {
    SmallVector<Attribute> parameters(list(data));
    for (Attribute &parameter : parameters)
      if (parameter)
        parameter = replacements.consume_front();
    return get(data.getContext(), data.getTypeID(), parameters);
  }
  template <class Abstract> static Abstract describe(Dialect &dialect, TypeID id, StringRef name) {
    auto hasTrait = [](TypeID) { return false; };
    return Abstract::get(dialect, detail::InterfaceMap(), hasTrait, walk, replace, id, name);
  }
  static void print(Kind data, AsmPrinter &printer) {
    hooks->printData(data.getTypeID().getAsOpaquePointer(), slice(list(data)), wrapPrinter(printer));
  }
  static OpAsmAliasResult alias(Kind data, raw_ostream &out) {
    ShaleSlice parameters;
    auto write = [&](void *, StringRef name) { out << name; };
    ShaleNamer namer{write};
    ShaleDef definition = def(data, &parameters);
    return definition && hooks->alias(definition, parameters, &namer) ? OpAsmAliasResult::FinalAlias
                                                                      : OpAsmAliasResult::NoAlias;
  }
};
using RustType = Data<Type, TypeStorage, detail::TypeUniquer>;
using RustAttribute = Data<Attribute, AttributeStorage, detail::AttributeUniquer>;

struct Aliases : OpAsmDialectInterface {
  using OpAsmDialectInterface::OpAsmDialectInterface;
  AliasResult getAlias(Type type, raw_ostream &out) const final {
    return &type.getDialect() == getDialect() ? RustType::alias(type, out) : AliasResult::NoAlias;
  }
  AliasResult getAlias(Attribute attr, raw_ostream &out) const final {
    return &attr.getDialect() == getDialect() ? RustAttribute::alias(attr, out) : AliasResult::NoAlias;
  }
};

struct Inlinable : DialectInlinerInterface {
  using DialectInlinerInterface::DialectInlinerInterface;
  bool isLegalToInline(Region *, Region *, bool, IRMapping &) const final { return true; }
  bool isLegalToInline(Operation *, Region *, bool, IRMapping &) const final { return true; }
};

struct RustDialect : Dialect {
  RustDialect(StringRef name, MLIRContext *context, TypeID id, bool inlinable) : Dialect(name, context, id) {
    addInterfaces<Aliases>();
    if (inlinable)
      addInterfaces<Inlinable>();
    hooks->load(def(), reinterpret_cast<ShaleDialect *>(this));
  }
  ShaleDef def() const { return getTypeID().getAsOpaquePointer(); }

  // A parsed type comes back inside a TypeAttr.
  Type parseType(DialectAsmParser &parser) const final {
    Attribute parsed = unwrap(hooks->parseData(def(), true, wrapParser(parser)));
    return parsed ? cast<TypeAttr>(parsed).getValue() : Type();
  }
  Attribute parseAttribute(DialectAsmParser &parser, Type) const final {
    return unwrap(hooks->parseData(def(), false, wrapParser(parser)));
  }
  void printType(Type type, DialectAsmPrinter &printer) const final { RustType::print(type, printer); }
  void printAttribute(Attribute attr, DialectAsmPrinter &printer) const final {
    RustAttribute::print(attr, printer);
  }
  Operation *materializeConstant(OpBuilder &builder, Attribute value, Type type, Location location) final {
    Operation *op = unwrap(hooks->materialize(def(), wrap(value), wrap(type), wrap(location)));
    return op ? builder.insert(op) : nullptr;
  }
  void addData(bool isType, StringRef name, TypeID id) {
    if (isType) {
      Dialect::addType(id, RustType::describe<AbstractType>(*this, id, name));
      detail::TypeUniquer::registerType<RustType>(getContext(), id);
    } else {
      Dialect::addAttribute(id, RustAttribute::describe<AbstractAttribute>(*this, id, name));
      detail::AttributeUniquer::registerAttribute<RustAttribute>(getContext(), id);
    }
  }
};

bool isDefinedInRust(const Dialect &dialect) { return &typeid(dialect) == &typeid(RustDialect); }
} // namespace

void shaleRegister(MlirDialectRegistry registry, MlirStringRef name, ShaleDef def, bool inlinable,
                   const ShaleHooks *table) {
  static std::once_flag once;
  std::call_once(once, [=] { hooks = table; });
  TypeID id = TypeID::getFromOpaquePointer(def);
  unwrap(registry)->insert(id, unwrap(name), [=](MLIRContext *context) {
    return context->getOrLoadDialect(unwrap(name), id, [&] {
      return std::make_unique<RustDialect>(unwrap(name), context, id, inlinable);
    });
  });
}

ShaleDialect *shaleLoadDialect(MlirContext context, MlirStringRef name) {
  return reinterpret_cast<ShaleDialect *>(unwrap(context)->getOrLoadDialect(unwrap(name)));
}

ShaleDialect *shaleLoadedDialect(MlirContext context, size_t index) {
  std::vector<Dialect *> loaded = unwrap(context)->getLoadedDialects();
  return index < loaded.size() ? reinterpret_cast<ShaleDialect *>(loaded[index]) : nullptr;
}

ShaleDef shaleDialectDef(ShaleDialect *dialect) {
  return isDefinedInRust(*unwrapDialect(dialect)) ? static_cast<RustDialect *>(unwrapDialect(dialect))->def() : nullptr;
}

void shaleAddData(ShaleDialect *dialect, bool isType, MlirStringRef name, ShaleDef def) {
  static_cast<RustDialect *>(unwrapDialect(dialect))
      ->addData(isType, unwrap(name), TypeID::getFromOpaquePointer(def));
}

MlirType shaleTypeGet(MlirContext context, MlirStringRef name, ShaleDef def, ShaleSlice parameters) {
  return wrap(RustType::getIfRegistered<AbstractType>(unwrap(context), unwrap(name), def, parameters));
}

MlirAttribute shaleAttributeGet(MlirContext context, MlirStringRef name, ShaleDef def, ShaleSlice parameters) {
  return wrap(RustAttribute::getIfRegistered<AbstractAttribute>(unwrap(context), unwrap(name), def, parameters));
}

ShaleDef shaleTypeDef(MlirType type, ShaleSlice *parameters) { return RustType::def(unwrap(type), parameters); }

ShaleDef shaleAttributeDef(MlirAttribute attribute, ShaleSlice *parameters) {
  return RustAttribute::def(unwrap(attribute), parameters);
}
