// Ends TLS in front of a server on 127.0.0.1, for one client at a time, with a new self-signed certificate.
#pragma once

#include <openssl/pem.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>
#include <poll.h>

#include <csignal>

#include "net/plain_socket.hpp"
#include "support/files.hpp"

namespace esker::test {

class TlsProxy {
public:
    /// `name` is such as "DNS:localhost" or "IP:127.0.0.1".
    TlsProxy(int server_port, const char* name) : server_port_(server_port) {
        std::signal(SIGPIPE, SIG_IGN);
        EVP_PKEY* key = EVP_PKEY_Q_keygen(nullptr, nullptr, "EC", "P-256");
        X509* paper = X509_new();
        X509_set_version(paper, X509_VERSION_3);
        X509_gmtime_adj(X509_getm_notBefore(paper), -60);
        X509_gmtime_adj(X509_getm_notAfter(paper), 3600);
        X509_set_pubkey(paper, key);
        X509_NAME_add_entry_by_txt(X509_get_subject_name(paper), "O", MBSTRING_ASC,
                                   reinterpret_cast<const unsigned char*>("Test"), -1, -1, 0);
        X509_set_issuer_name(paper, X509_get_subject_name(paper));
        X509_EXTENSION* names = X509V3_EXT_conf_nid(nullptr, nullptr, NID_subject_alt_name, name);
        X509_add_ext(paper, names, -1);
        X509_sign(paper, key, EVP_sha256());
        BIO* file = BIO_new_file(certificate().c_str(), "w");
        PEM_write_bio_X509(file, paper);
        SSL_CTX_use_certificate(context_, paper);
        SSL_CTX_use_PrivateKey(context_, key);
        BIO_free(file);
        X509_EXTENSION_free(names);
        X509_free(paper);
        EVP_PKEY_free(key);
        thread_ = std::thread{[this] {
            for (int taken = 0; (taken = accept(listener_.descriptor(), nullptr, nullptr)) >= 0;)
                relay(PlainSocket{PlainSocket::Taken{taken}});
        }};
    }

    /// Its client has to be gone.
    ~TlsProxy() {
        shutdown(listener_.descriptor(), SHUT_RDWR);
        thread_.join();
        SSL_CTX_free(context_);
    }

    int port() const { return listener_.port(); }
    std::filesystem::path certificate() const { return folder_ / "certificate.pem"; }

private:
    void relay(const PlainSocket& client) const {
        const std::unique_ptr<SSL, void (*)(SSL*)> tls{SSL_new(context_), SSL_free};
        SSL_set_fd(tls.get(), client.descriptor());
        if (SSL_accept(tls.get()) != 1) return;
        const PlainSocket server{server_port_};
        char record[16384];
        for (pollfd ends[] = {{client.descriptor(), POLLIN}, {server.descriptor(), POLLIN}};
             poll(ends, 2, 20'000) > 0;) {
            const bool upward = ends[0].revents != 0;
            const int size = upward ? SSL_read(tls.get(), record, sizeof record)
                                    : recv(server.descriptor(), record, sizeof record, 0);
            if (size <= 0) return;
            if (upward) server.write({record, std::size_t(size)});
            if (!upward) SSL_write(tls.get(), record, size);
        }
    }

    TempFolder folder_;
    PlainSocket listener_{0};
    int server_port_;
    SSL_CTX* context_ = SSL_CTX_new(TLS_server_method());
    std::thread thread_;
};

}  // namespace esker::test
