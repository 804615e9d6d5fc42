// The hashes, MACs and key derivations that .NET takes from OpenSSL, through each shape of API.
using System;
using System.IO;
using System.Linq;
using System.Security.Cryptography;

static class Program
{
    static void Show(string name, byte[] bytes) => Console.WriteLine($"{name} {Convert.ToHexStringLower(bytes)}");

    static void Main()
    {
        byte[] message = Enumerable.Range(0, 10_000).Select(i => (byte)(i * i >> 3)).ToArray();
        byte[] key = message[..200];
        Show("MD5 of nothing", MD5.HashData(ReadOnlySpan<byte>.Empty));
        Show("SHA-1 of abc", SHA1.HashData("abc"u8));
        Show("SHA-256 of a stream", SHA256.HashData(new MemoryStream(message)));
        Show("HMAC with no key", HMACSHA256.HashData([], "abc"u8));

        foreach (HashAlgorithmName name in new[] { HashAlgorithmName.MD5, HashAlgorithmName.SHA1, HashAlgorithmName.SHA256, HashAlgorithmName.SHA384, HashAlgorithmName.SHA512 })
        {
            using var hash = IncrementalHash.CreateHash(name);
            hash.AppendData(message, 0, 111);
            Show($"{name} so far", hash.GetCurrentHash());
            using IncrementalHash clone = hash.Clone();
            clone.AppendData(message, 111, message.Length - 111);
            Show($"{name}", clone.GetHashAndReset());
            Show($"{name} after reset", clone.GetHashAndReset());

            using var mac = IncrementalHash.CreateHMAC(name, key);
            mac.AppendData(message);
            Console.WriteLine(mac.GetHashAndReset().SequenceEqual(CryptographicOperations.HmacData(name, key, message)));
            Show($"HMAC-{name}", mac.GetHashAndReset());
        }

        using (var sha = SHA384.Create())
        {
            using (var stream = new CryptoStream(Stream.Null, sha, CryptoStreamMode.Write)) stream.Write(message);
            Show("CryptoStream", sha.Hash);
        }
        using (var mac = new HMACSHA1(key)) Show("HMACSHA1", mac.ComputeHash(message));
        Show("PBKDF2", Rfc2898DeriveBytes.Pbkdf2("password", "salt"u8.ToArray(), 1000, HashAlgorithmName.SHA256, 40));
        Show("HKDF", HKDF.DeriveKey(HashAlgorithmName.SHA512, key, 70, message[..9], message[9..20]));

        byte[] first = RandomNumberGenerator.GetBytes(32), second = RandomNumberGenerator.GetBytes(32);
        Console.WriteLine($"random bytes differ: {!first.SequenceEqual(second)}, in range: {RandomNumberGenerator.GetInt32(5, 10) is >= 5 and < 10}");
    }
}
