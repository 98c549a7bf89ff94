using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;
using Esker;

/// <summary>The binding against esker.h: names and types from its text, offsets and values from a compiler.</summary>
static class HeaderTests
{
    const BindingFlags Any = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

    static readonly string header = Regex.Replace(File.ReadAllText("include/esker/esker.h"), @"(?s)/\*.*?\*/", "");
    static readonly Type[] types = typeof(World).Assembly.GetTypes();

    static readonly Dictionary<string, string> renamed = new Dictionary<string, string>
    {
        { "Rect", "WorldRect" }, { "Ray", "Segment" }, { "Object", "WorldObject" }, { "Changed", "ChangedArea" },
        { "Mesh", "GroundMesh" }, { "Collider", "GroundCollider" },
    };

    /// <summary>C# counts with signed numbers, so the sign is left open.</summary>
    static readonly Dictionary<string, string> numbers = new Dictionary<string, string>
    {
        { "void", "Void" }, { "char", "Byte" }, { "int8_t", "Byte" }, { "int16_t", "Int16" }, { "int32_t", "Int32" },
        { "int64_t", "Int64" }, { "size_t", "IntPtr" }, { "float", "Single" }, { "double", "Double" },
    };

    public static void EveryFunctionIsBoundWithItsSignature()
    {
        MethodInfo[] bound = Named("Native").GetMethods(Any | BindingFlags.Static);
        Match[] declared = All(header, @"\nESKER_API ([\w* ]+) (esker_\w+)\(([^)]*)\);");
        Expect.Equal(declared.Length, All(header, @"\nESKER_API ").Length);
        Expect.Same(declared.Select(match => match.Groups[2].Value).Except(bound.Select(m => m.Name)), new string[0]);
        Expect.Equal(bound.Length, declared.Length);
        string sources = string.Concat(Directory.GetFiles("bindings/csharp/Esker", "*.cs").Select(File.ReadAllText));
        foreach (Match function in declared)
        {
            MethodInfo method = bound.Single(candidate => candidate.Name == function.Groups[2].Value);
            CheckSignature(method, function.Groups[1].Value, function.Groups[3].Value);
            Marshal.Prelink(method);
            Expect.True(sources.Contains($"Native.{method.Name}("), "nothing calls " + method.Name);
        }
    }

    public static void EveryStructHasTheSameFieldsInTheSamePlaces()
    {
        var claims = new List<string>();
        Match[] structs = All(header, @"typedef struct (\w+) \{([^}]*)\}");
        Expect.True(structs.Length > 30);
        foreach (Match declared in structs)
        {
            string name = declared.Groups[1].Value;
            Type twin = TwinOf(name);
            FieldInfo[] fields = twin.GetFields(Any | BindingFlags.Instance);
            var members = Members(declared.Groups[2].Value).ToArray();
            Expect.True(fields.Length == members.Length, name + " has other fields");
            claims.Add($"sizeof({name}) == {Marshal.SizeOf(twin)}");
            for (int i = 0; i < fields.Length; ++i)
            {
                string member = members[i].Key, field = fields[i].Name;
                bool sameName = Plain(member) == Plain(field) || (member == "changed" && field == "What");
                Type type = ElementOf(fields[i].FieldType);
                Expect.True(sameName && Fits(type, members[i].Value), $"{name}.{member} is not {type} {field}");
                claims.Add($"offsetof({name}, {member}) == {Marshal.OffsetOf(twin, field)}");
            }
        }
        CheckByCompiler(claims);
    }

    public static void EveryConstantHasTheSameValue()
    {
        var spellings = new Dictionary<string, string>
        {
            { "Features", "HAS_{0}" }, { "NameList", "{0}_NAME" }, { "StampMode", "STAMP_{0}" },
            { "ErodeMode", "ERODE_{0}" }, { "Changed", "CHANGED_{0}" }, { "Without", "NO_{0}" }, { "Wait", "WAIT_{0}" },
        };
        var values = new Dictionary<string, long> { { "ESKER_MAX_LAYERS", World.MaxLayers } };
        foreach (Type type in types.Where(type => type.IsEnum))
        {
            foreach (object value in Enum.GetValues(type))
            {
                string words = Regex.Replace(value.ToString(), "(?<=.)[A-Z]", "_$0").ToUpperInvariant();
                if (spellings.TryGetValue(type.Name, out string spelling)) words = string.Format(spelling, words);
                values.Add("ESKER_" + (words == "WAIT_NO" ? "NO_WAIT" : words), Convert.ToInt64(value));
            }
        }
        var declared = All(header, @"enum \{[^}]*\}").SelectMany(list => All(list.Value, @"ESKER_\w+"));
        Expect.Same(declared.Select(name => name.Value).Except(values.Keys), new string[0]);
        CheckByCompiler(values.Select(pair => $"{pair.Key} == {pair.Value}"));
    }

    /// <summary>IL2CPP can call nothing else from native code.</summary>
    public static void CallbacksAreStaticAndMarkedAndHaveTheirSignatures()
    {
        Type[] signatures = types.Where(type => type.IsDefined(typeof(UnmanagedFunctionPointerAttribute))).ToArray();
        Expect.Equal(signatures.Length, 5);
        foreach (Type signature in signatures)
        {
            string name = signature.Name.Replace("Function", "").ToLowerInvariant();
            Match declared = Regex.Match(header, $@"\n +([\w* ]+) \(\*{name}\)\(([^)]*)\);");
            CheckSignature(signature.GetMethod("Invoke"), declared.Groups[1].Value, declared.Groups[2].Value);

            FieldInfo kept = signature.DeclaringType.GetField(name, Any | BindingFlags.Static);
            MethodInfo method = ((Delegate)kept.GetValue(null)).Method;
            Expect.True(kept.IsInitOnly && method.IsStatic, name);
            var mark = method.CustomAttributes.Single(a => a.AttributeType.Name == "MonoPInvokeCallbackAttribute");
            Expect.Equal(mark.ConstructorArguments[0].Value, signature);
        }
    }

    public static void NoPointerIsPublic()
    {
        foreach (Type type in types.Where(type => type.IsPublic))
        {
            var used = type.GetFields().Select(field => field.FieldType).Concat(type.GetMethods()
                .Where(method => method.DeclaringType == type && !type.IsSubclassOf(typeof(Delegate)))
                .SelectMany(method => method.GetParameters().Select(p => p.ParameterType).Append(method.ReturnType)));
            Expect.True(!used.Any(each => each.IsPointer || each == typeof(IntPtr)), type.Name);
        }
    }

    static Match[] All(string text, string pattern) => Regex.Matches(text, pattern).Cast<Match>().ToArray();

    static string Plain(string name) => name.Replace("_", "").ToLowerInvariant();

    static Type Named(string name) => types.SingleOrDefault(type => type.Name == name);

    static Type TwinOf(string nameInC)
    {
        string name = nameInC.Substring("Esker".Length);
        return renamed.ContainsKey(name) ? Named(renamed[name]) : Named("Native" + name) ?? Named(name);
    }

    /// <summary>Names with their types: an array's element's, and void* for a function.</summary>
    static IEnumerable<KeyValuePair<string, string>> Members(string body) =>
        from line in All(Regex.Replace(body, @"[\w* ]+ \(\*(\w+)\)[^;]*", " void* $1"), @"((const )?\w+\**) ([^;]+);")
        from name in All(Regex.Replace(line.Groups[3].Value, @"\[\w+\]", ""), @"\w+")
        select new KeyValuePair<string, string>(name.Value, line.Groups[1].Value);

    /// <summary>A fixed buffer is a nested struct that starts with its element.</summary>
    static Type ElementOf(Type type) =>
        type == typeof(Rgba) || type.IsNested ? type.GetFields(Any | BindingFlags.Instance)[0].FieldType : type;

    static bool Fits(Type type, string inC)
    {
        inC = inC.Replace("const ", "").Trim();
        if (inC == "void*") return type == typeof(IntPtr);
        if (inC.EndsWith("*"))
        {
            string target = inC.Substring(0, inC.Length - 1);
            Type twin = Regex.IsMatch(target, @"^Esker\w+$") ? TwinOf(target) : null;
            if (twin != null && twin.IsSubclassOf(typeof(SafeHandle))) return type == twin || type == typeof(IntPtr);
            return type.IsPointer && Fits(type.GetElementType(), target);
        }
        if (inC.StartsWith("Esker")) return type == TwinOf(inC);
        return (type.IsEnum ? Enum.GetUnderlyingType(type) : type).Name.TrimStart('U') == numbers[inC.TrimStart('u')];
    }

    static void CheckSignature(MethodInfo method, string result, string parameters)
    {
        string[] wanted = All(parameters, @"([^,]+) \w+(,|$)").Select(match => match.Groups[1].Value).ToArray();
        Type[] found = method.GetParameters().Select(parameter => parameter.ParameterType).ToArray();
        bool same = found.Length == wanted.Length && found.Zip(wanted, Fits).All(fits => fits);
        Expect.True(same && Fits(method.ReturnType, result), $"{method} is not {result} ({parameters})");
    }

    static void CheckByCompiler(IEnumerable<string> claims)
    {
        var start = new ProcessStartInfo(Environment.GetEnvironmentVariable("CXX") ?? "c++",
            "-x c++ -fsyntax-only -include include/esker/esker.h -");
        start.UseShellExecute = false;
        start.RedirectStandardInput = true;
        using (Process compiler = Process.Start(start))
        {
            foreach (string claim in claims) compiler.StandardInput.WriteLine($"static_assert({claim}, \"{claim}\");");
            compiler.StandardInput.Close();
            compiler.WaitForExit();
            Expect.Equal(compiler.ExitCode, 0);
        }
    }
}
